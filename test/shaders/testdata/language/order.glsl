// Side effects, and the order of evaluation.
int counter = 0;
int trail;
int note(int n) { trail = trail * 10 + n; return n; }
int bump() { return ++counter; }
bool yes(int n) { note(n); return true; }
bool no(int n) { note(n); return false; }
int three(int a, int b, int c) { return a * 100 + b * 10 + c; }
void swap(inout float a, inout float b) { float t = a; a = b; b = t; }
void both(out int a, out int b) { a = 1; b = 2; }
int twice(inout int n) { n *= 2; return n; }
void copied(inout int n) { n = 5; counter = n + counter; }
void fill(out vec2 v, out float list[2]) { v = vec2(7.0, 8.0); list[1] = 9.0; }
float own(float x) { x += 1.0; return x; }
void nested(inout vec3 v) { swap(v.x, v.z); }

void test() {
    CHECK(note(1) + note(2) * note(3) == 7 && trail == 123);
    CHECK(counter + bump() == 1);
    CHECK(bump() + counter == 4);
    int i = I(1);
    CHECK(three(i++, i++, i) == 123);
    CHECK(ivec3(i--, --i, i) == ivec3(3, 1, 1));
    CHECK(i + (i = 5) + i == 11);
    CHECK((i++, i++, i) == 7);
    int a, b, c;
    a = b = c = I(4);
    CHECK(a == 4 && b == 4 && (c += 2) == 6);

    trail = 0;
    CHECK(!(no(1) && yes(2)) && (yes(3) || no(4)) && (yes(5) ^^ no(6)) && trail == 1356);
    trail = 0;
    CHECK((no(1) ? note(2) : yes(3) ? note(4) : note(5)) == 4 && trail == 134);
    trail = 0;
    i > 0 ? note(1) : note(2);
    i < 0 && yes(3);
    if (no(4)) note(5); else if (yes(6)) note(7); else if (yes(8)) note(9);
    CHECK(trail == 1467);

    int list[4] = int[](0, 0, 0, 0);
    i = I(0);
    list[i++] = i + 10;
    list[i++] += 5;
    list[i++]++;
    CHECK(list == int[4](11, 5, 1, 0) && i == 3);
    i = I(0);
    CHECK(list[i++] + list[i++] == 16);
    i = I(3);
    CHECK(twice(list[--i]) == 2 && list[2] == 2 && i == 2);
    CHECK(i + twice(i) + i == 10);

    vec4 v = vec4(F(1.0), 2.0, 3.0, 4.0);
    swap(v.x, v.w);
    CHECK(v == vec4(4.0, 2.0, 3.0, 1.0));
    nested(v.wzy);
    CHECK(v == vec4(4.0, 1.0, 3.0, 2.0));
    both(a, a);
    CHECK(a == 2);
    counter = 1;
    copied(counter);
    CHECK(counter == 5);
    float pair[2];
    fill(v.zx, pair);
    CHECK(v.xz == vec2(8.0, 7.0) && pair[1] == 9.0);
    float x = F(1.0);
    CHECK(own(x) == 2.0 && x == 1.0);

    v = vec4(F(1.0), 2.0, 3.0, 4.0);
    v.xy = v.yx;
    v.wz += v.zw;
    v.zyx.xy *= 2.0;
    CHECK(v == vec4(2.0, 2.0, 14.0, 7.0));
    CHECK((v.xy = vec2(5.0, 6.0)).y == 6.0 && v.zw++ == vec2(14.0, 7.0) && v.w == 8.0);
    v.wzyx[I(1)] = -1.0;
    v[I(0)] -= 5.0;
    CHECK(v == vec4(0.0, 6.0, -1.0, 8.0));
    ivec2 cells[2] = ivec2[](ivec2(I(0), 0), ivec2(0));
    cells[cells[0].x].xy = ivec2(1, 2);
    CHECK(cells[0] == ivec2(1, 2) && cells[1] == ivec2(0));
    mat2 m = mat2(F(1.0));
    m[1].yx = vec2(3.0, 2.0);
    m[I(0)][I(1)] = 4.0;
    m++;
    CHECK(m == mat2(2.0, 5.0, 3.0, 4.0));
}
