// Structs, arrays, matrices, constructors, overloads and names.
#ifdef GL_ES
precision mediump float;
#endif
#define COUNT 3
#define SQUARE(x) ((x) * (x))
#define JOIN(a, b) a##b
#define APPLY(f, x) f(x)
#define LONG 1 + \
    2
#if COUNT > 2 && defined(SQUARE) && !defined NOTHING && (1 << 3) == 8
const int chosen = 1;
#elif 1 / 0
#error not this
#else
it's not "GLSL" at all
#endif

struct Light { vec3 color; float power[2]; };
struct Scene { Light lights[COUNT - 1]; bool on; mat2 turn; } scene;
const Light sun = Light(vec3(1.0, 0.5, 0.0), float[](2.0, 3.0));
const int size = int(sun.power[1]) + int(sqrt(4.0));
const float weights[size] = float[](0.5, 1.0, 1.5, 2.0, 2.5);
const vec2[] corners = vec2[](vec2(0.0), vec2(1.0, 2.0));
highp vec2 mutable = vec2(1.0), other;

int pick(int x) { return 1; }
int pick(float x) { return 2; }
int pick(vec2 x) { return 3; }
int pick(Light x) { return 4; }
int pick(float x[2]) { return 5; }
int pick(void) { return 6; }
float[2] doubled(const in float[2] x) { return float[2](x[0] * 2.0, x[1] * 2.0); }
float last(float x[size], int i) { return x[i]; }
Light brighter(Light l) { l.power[0] += 1.0; return l; }
float select(float fn, float let, float var) { return fn + let + var; }
struct array { int loop, self, f32; };

void test() {
    CHECK(chosen == 1 && APPLY(SQUARE, 1 + 2) == 9 && JOIN(1, 2) == 12 && LONG == 3 && __VERSION__ == 300);
    CHECK(010 == 8 && 0xFFu == 255u && 1e2 == 100.0 && .5f == 0.5 && 2. == 2.0 && 0xffffffff == -1 && 1.E-1 == 0.1);
    CHECK(weights.length() == 5 && weights[I(3)] == 2.0 && corners[I(1)].y == 2.0 && last(weights, I(4)) == 2.5);
    CHECK(pick(1) == 1 && pick(1.0) == 2 && pick(other) == 3 && pick(sun) == 4 && pick(sun.power) == 5 && pick() == 6);
    CHECK(doubled(sun.power)[I(1)] == 6.0 && float[](4.0, 5.0)[I(1)] == 5.0 && vec3(1.0, 2.0, 3.0)[I(2)] == 3.0);
    CHECK(!scene.on && scene.lights[1].power[1] == 0.0 && other == vec2(0.0));
    scene.lights[I(1)] = brighter(sun);
    scene.lights[I(1)].color.gb += mutable++;
    CHECK(scene.lights[1] == Light(vec3(1.0, 1.5, 1.0), float[](3.0, 3.0)) && scene.lights[0] != sun && mutable.t == 2.0);
    Scene copy = scene;
    copy.turn[1][0] = 1.0;
    CHECK(copy != scene && (I(1) == 1 ? copy : scene).turn[1].x == 1.0);
    struct Local { int n; } local = Local(I(3));
    array alias = array(1, 2, 3);
    float _ = 1.0, __x = 2.0, ref = 3.0, vec2f = 4.0, override = 5.0, sample = 6.0, shade = 7.0, step = step(0.0, F(1.0));
    CHECK(local.n == alias.f32 && select(_, __x, ref) + vec2f + override + sample + shade + step == 29.0);

    vec4 v = vec4(F(1.5), -2.5, 0.0, 4.0);
    CHECK(vec2(v) == vec2(1.5, -2.5) && float(v) == 1.5 && vec3(7, v) == vec3(7.0, 1.5, -2.5));
    CHECK(ivec4(v) == ivec4(1, -2, 0, 4) && bvec4(v) == bvec4(true, true, false, true) && uint(I(-1)) == 0xffffffffu);
    CHECK(vec4(true, I(2), uvec2(3)) == vec4(1.0, 2.0, 3.0, 3.0) && ivec3(F(2.9)) == ivec3(2) && int(bool(F(0.1))) == 1);
    mat2 m = mat2(F(1.0), 2, 3, 4);
    CHECK(mat2(v)[1] == v.zw && vec4(m) == vec4(1.0, 2.0, 3.0, 4.0) && mat2(v.xyz, 9)[1].y == 9.0 && mat2(m[1], m[0])[0].x == 3.0);
    CHECK(mat3(m) == mat3(1, 2, 0, 3, 4, 0, 0, 0, 1) && mat2(mat4(F(2.0))) == mat2(2, 0, 0, 2) && mat3x2(m)[2] == vec2(0.0));
    CHECK(m * vec2(1.0, 10.0) == vec2(31.0, 42.0) && vec2(1.0, 10.0) * m == vec2(21.0, 43.0) && m * m == mat2(7, 10, 15, 22));
    CHECK(m + 1.0 == mat2(2, 3, 4, 5) && 1.0 - m == mat2(0, -1, -2, -3) && m / 2.0 == 0.5 * m && m / m == mat2(1, 1, 1, 1) && -m + m == mat2(0));
    mat2x3 tall = mat2x3(F(1.0), 2, 3, 4, 5, 6);
    CHECK(tall * vec2(1.0) == vec3(5, 7, 9) && vec3(1.0) * tall == vec2(6, 15) && transpose(tall) * tall == mat2(14, 32, 32, 77));
    vec2 p = vec2(1.0, 10.0);
    p *= m;
    m *= m;
    CHECK(p == vec2(21.0, 43.0) && m[1][1] == 22.0);

    CHECK(I(7) / 2 == 3 && I(-7) / 2 == -3 && I(7) % 4 == 3 && ivec2(I(7), 9) % 4 == ivec2(3, 1) && 12 / ivec2(I(3), 4) == ivec2(4, 3));
    CHECK((I(1) << 4 | 3 & 6 ^ 1) == 19 && I(-8) >> 1u == -4 && ~I(0) == -1 && -uint(I(1)) == 0xffffffffu && (ivec2(I(1)) << 2 & 12) == ivec2(4));
    CHECK(I(2147483647) + 1 == -2147483648 && uint(I(65536)) * 65536u == 0u && I(1) << 31 < 0 && - -I(1) == +1 && 1 - -I(1) == 2);
    CHECK(bvec2(I(1) < 2, I(3) > 2) == bvec2(true) && (I(1) < 2) == (I(2) > 1));
}
