// What GLSL 4.10 has and ES 3.00 lacks.
float start = F(2.0) * 3;
vec2 derived = vec2(start, start + 1);
uniform float loose = 4.0;
float mix(float a, float b) { return a + b; }
float halved(float x) { return x / 2; }
int kind(float x) { return 1; }
int kind(double x) { return 2; }
float whole() { return 3; }
#if NEVER_DEFINED
#error an unknown name is 0
#endif

void test() {
    float x = 1;
    vec2 v = ivec2(I(1), 2);
    uint u = I(3);
    x += I(2);
    CHECK(x == 3 && v * 2 == vec2(2, 4) && u + 1 == 4u && halved(I(3)) == 1.5 && whole() == 3.0 && (x > 0 ? 1 : 0.5) == 1.0);
    CHECK(derived == vec2(6, 7) && loose == 4.0 && mix(1.0, 2.0) == 3.0 && mix(0, 4, F(0.5)) == 2.0 && max(F(0.5), 1) == 1.0 && pow(I(3), 2) == 9.0);
    precise double d = F(1.5) * 2.0lf;
    dvec2 dv = dmat2(d) * dvec2(1.0, 2.0);
    CHECK(kind(I(1)) == 1 && kind(d) == 2 && float(sqrt(dv.x * d)) == 3.0 && mod(dv.y, 4.0) == 2.0);

    CHECK(fma(F(2.0), 3.0, 1.0) == 7.0 && ldexp(F(1.5), 3) == 12.0 && ldexp(vec2(F(8.0)), ivec2(-1, -3)) == vec2(4, 1));
    int exponent;
    CHECK(frexp(F(12.0), exponent) == 0.75 && exponent == 4);
    CHECK(bitCount(I(-1)) == 32 && bitCount(uvec2(I(7), 0)) == ivec2(3, 0) && bitfieldReverse(uint(I(6))) == 0x60000000u);
    CHECK(findLSB(ivec2(I(12), 0)) == ivec2(2, -1) && findMSB(ivec4(I(12), 0, -1, -5)) == ivec4(3, -1, -1, 2) && findMSB(uint(I(-1))) == 31);
    CHECK(bitfieldExtract(I(0xf0), 4, 4) == -1 && bitfieldExtract(uint(I(0xf0)), 4, 4) == 15u && bitfieldInsert(I(0xff), 2, 2, 3) == 0xeb);
    CHECK(packUnorm4x8(vec4(F(1.0), 0, 0.2, 2)) == 0xff3300ffu && packSnorm4x8(vec4(F(-1.0), 0, 0, 1)) == 0x7f000081u);
    NEAR(unpackUnorm4x8(uint(I(0xff3300ff))), vec4(1, 0, 0.2, 1)); NEAR(unpackSnorm4x8(uint(I(0x7f000080))), vec4(-1, 0, 0, 1));
    uint high, low;
    CHECK(uaddCarry(uint(I(-1)), 2u, high) == 1u && high == 1u && usubBorrow(uint(I(2)), 1u, high) == 1u && high == 0u);
    umulExtended(uint(I(-1)), 0xfffffffeu, high, low);
    ivec2 product;
    imulExtended(I(-3), 0x40000000, product.x, product.y);
    CHECK(high == 0xfffffffdu && low == 2u && product == ivec2(-1, 0x40000000));
}
