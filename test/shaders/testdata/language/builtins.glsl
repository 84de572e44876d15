// The built-in functions, and constant expressions that WGSL would refuse.
const float infinite = 1.0 / 0.0;
const vec2 limits[2] = vec2[](vec2(-1e39, 1.0), vec2(3.402823466e38));

void test() {
    NEAR(mod(F(-1.0), 3.0), 2.0); NEAR(mod(vec2(F(5.5), -0.5), 2.0), vec2(1.5)); NEAR(mod(F(1.0), -3.0), -2.0);
    NEAR(atan(F(1.0), -1.0), 2.356194); NEAR(atan(F(1.0)), 0.785398); NEAR(atan(vec2(F(-1.0), 1.0), vec2(-1.0, 1.0)), vec2(-2.356194, 0.785398));
    NEAR(smoothstep(1.0, 0.0, F(0.25)), 0.84375); NEAR(smoothstep(0.0, 2.0, vec2(F(0.5), 3.0)), vec2(0.15625, 1.0));
    NEAR(smoothstep(0.5, 0.5, F(0.75)), 1.0); NEAR(clamp(F(0.5), 1.0, 0.0), 0.0); NEAR(clamp(vec2(F(-1.0), 2.0), 0.0, 1.0), vec2(0.0, 1.0));
    NEAR(step(0.5, vec2(F(0.5), 0.25)), vec2(1.0, 0.0)); NEAR(max(vec2(F(1.0), 3.0), 2.0), vec2(2.0, 3.0)); NEAR(min(ivec2(I(1), 3), 2), ivec2(1, 2));
    NEAR(mix(vec2(0.0), vec2(4.0, 8.0), F(0.25)), vec2(1.0, 2.0)); NEAR(mix(vec2(F(1.0)), vec2(2.0), bvec2(true, false)), vec2(2.0, 1.0));
    NEAR(mix(1.0, 2.0, I(1) == 1), 2.0); NEAR(radians(F(180.0)), 3.141593); NEAR(degrees(F(1.0)), 57.29578);
    NEAR(sin(F(0.5)), 0.479426); NEAR(cos(F(0.5)), 0.877583); NEAR(tan(F(0.5)), 0.546302); NEAR(asin(F(0.5)), 0.523599); NEAR(acos(F(0.5)), 1.047198);
    NEAR(sinh(F(0.5)), 0.521095); NEAR(cosh(F(0.5)), 1.127626); NEAR(tanh(F(0.5)), 0.462117);
    NEAR(asinh(F(0.5)), 0.481212); NEAR(acosh(F(1.5)), 0.962424); NEAR(atanh(F(0.5)), 0.549306);
    NEAR(pow(F(4.0), 1.5), 8.0); NEAR(pow(F(-3.0), 2.0), 9.0); NEAR(pow(vec2(F(-2.0), 1.0), vec2(3.0)), vec2(-8.0, 1.0)); NEAR(pow(F(-2.0), 4.0), 16.0);
    NEAR(exp(F(1.0)), 2.718282); NEAR(log(F(2.0)), 0.693147); NEAR(exp2(F(3.0)), 8.0); NEAR(log2(F(8.0)), 3.0); NEAR(inversesqrt(F(4.0)), 0.5);
    NEAR(abs(I(-2)), 2); NEAR(sign(ivec3(I(-2), 0, 5)), ivec3(-1, 0, 1)); NEAR(sign(F(-0.5)), -1.0); NEAR(fract(F(-0.25)), 0.75);
    NEAR(vec3(floor(F(-1.5)), ceil(F(-1.5)), trunc(F(-1.5))), vec3(-2.0, -1.0, -1.0)); NEAR(round(vec3(F(0.5), 1.5, 2.6)), vec3(0.0, 2.0, 3.0));
    float whole;
    NEAR(modf(F(-2.25), whole), -0.25); NEAR(whole, -2.0);
    NEAR(length(F(-2.0)), 2.0); NEAR(distance(F(1.0), 4.0), 3.0); NEAR(dot(F(2.0), 3.0), 6.0); NEAR(normalize(F(-5.0)), -1.0);
    NEAR(length(vec2(F(3.0), 4.0)), 5.0); NEAR(normalize(vec2(F(3.0), 4.0)), vec2(0.6, 0.8)); NEAR(cross(vec3(F(1.0), 2.0, 3.0), vec3(4.0, 5.0, 6.0)), vec3(-3.0, 6.0, -3.0));
    NEAR(reflect(vec2(F(1.0), -1.0), vec2(0.0, 1.0)), vec2(1.0)); NEAR(reflect(F(2.0), 1.0), -2.0);
    NEAR(refract(vec2(F(0.6), -0.8), vec2(0.0, 1.0), 0.5), vec2(0.3, -0.953939)); NEAR(refract(vec2(F(0.8), -0.6), vec2(0.0, 1.0), 2.0), vec2(0.0));
    NEAR(faceforward(vec2(F(1.0)), vec2(1.0), vec2(1.0)), vec2(-1.0)); NEAR(faceforward(F(2.0), -1.0, 1.0), 2.0);

    #define M2 mat2(F(1.0), 2, 3, 4)
    #define M3 mat3(F(2.0), 0, 1, 1, 3, 0, 0, 1, 4)
    #define M4 mat4(F(1.0), 2, 0, 1, 0, 1, 3, 0, 2, 0, 1, 1, 1, 1, 0, 2)
    NEAR(determinant(M2), -2.0); NEAR(determinant(M3), 25.0); NEAR(determinant(M4), 16.0); NEAR(vec4(inverse(M2)), vec4(-2.0, 1.0, 1.5, -0.5));
    NEAR(inverse(M3) * (M3 * vec3(1.0, 2.0, 3.0)), vec3(1.0, 2.0, 3.0)); NEAR(inverse(M4) * (M4 * vec4(1.0, 2.0, 3.0, 4.0)), vec4(1.0, 2.0, 3.0, 4.0));
    CHECK(matrixCompMult(M2, M2) == mat2(1, 4, 9, 16) && outerProduct(vec3(F(1.0), 2, 3), vec2(1, 10)) == mat2x3(1, 2, 3, 10, 20, 30));

    CHECK(lessThan(ivec2(I(1), 2), ivec2(2)) == bvec2(true, false) && greaterThanEqual(vec2(F(1.0), 2.0), vec2(2.0)) == bvec2(false, true));
    CHECK(any(notEqual(bvec2(I(1), 0), bvec2(true))) && !all(equal(uvec2(I(1), 2), uvec2(1))) && not(bvec2(I(1), 0)).y);
    CHECK(floatBitsToUint(F(1.0)) == 0x3f800000u && intBitsToFloat(I(0x40000000)) == 2.0 && floatBitsToInt(vec2(F(-2.0))).y == int(0xc0000000u));
    CHECK(packUnorm2x16(vec2(F(1.0), 0.25)) == 0x4000ffffu && packSnorm2x16(vec2(F(-1.0), 2.0)) == 0x7fff8001u);
    CHECK(packHalf2x16(vec2(F(1.0), -2.5)) == 0xc1003c00u && packHalf2x16(vec2(F(1e6), 5.9604645e-8)) == 0x00017c00u);
    CHECK(unpackHalf2x16(uint(I(0xc1003c00))) == vec2(1.0, -2.5) && unpackHalf2x16(uint(I(1))).x == 5.9604645e-8);
    NEAR(unpackUnorm2x16(uint(I(0x4000ffff))), vec2(1.0, 0.25)); NEAR(unpackSnorm2x16(uint(I(0x7fff8000))), vec2(-1.0, 1.0));

    CHECK(isinf(infinite) && isinf(limits[I(0)].x) && !isinf(limits[I(1)].x) && isnan(uintBitsToFloat(uint(I(0x7fc00000)))) && !isnan(F(1.0)));
    CHECK(min(F(2.0), infinite) == 2.0 && isinf(exp(1000.0)) && isinf(log(vec2(0.0, 1.0))) == bvec2(true, false));
    if (params.zero != 0) { // These have no defined value, and need only compile.
        int n = I(1) / 0 + I(1) % 0 + (I(1) << 40) + int(1e20) + int(uint(-1.0)) + (ivec2(I(1)) / ivec2(1, 0)).y;
        n /= 0;
        float x = sqrt(-1.0) + asin(2.0) + pow(-1.0, 0.5) + normalize(vec2(0.0)).x + F(1.0) / 0.0 + mod(F(1.0), 0.0) + 1e30 * 1e30;
        failed = n + int(x + sqrt((x++, -1.0)) + inverse(mat2(0.0))[0].x + log(x = 0.0) + (M2 / 0.0)[0].y);
    }
    // Sampling and derivatives under a branch that differs between pixels.
    if (fragment.position.x < 1000.0) {
        NEAR(dFdx(fragment.position), vec2(1.0, 0.0)); NEAR(fwidth(fragment.position.y), 1.0); NEAR(dFdy(F(3.0)), 0.0);
        NEAR(sampleTexture(fragment.uv), vec4(1.0));
    }
    while (fragment.position.x > 1000.0) discard;
}
