// Loops, switches and scopes.
int later(int n);
int fall(int n) {
    int sum = 0;
    switch (n) {
    case 0: sum += 1;
    case 1: case 2:
        int kept = 10;
        sum += kept;
        if (n == 2) break;
    default: sum += 100;
    case -5: { sum += 1000; break; }
    case 6:
        kept = 7;
        return kept;
    case 7: sum = 3;
    }
    return sum;
}
int onlyBranches(int n) { if (n > 0) return 1; else if (n < 0) return -1; else return 0; }
int onlyCases(int n) { switch (n) { case 0: if (n > 0) return 1; else return 2; default: return 3; } n++; }
int runsOff(int n) { if (n > 0) return 1; }
int endless(int n) { for (;;) { if (++n > 4) return n; } }
int chain(int n) {
    if (n == 0) return 10; else if (n == 1) return 11; else if (n == 2) return 12; else if (n == 3) return 13;
    else if (n == 4) return 14; else if (n == 5) return 15; else if (n == 6) return 16; else if (n == 7) return 17;
    else if (n == 8) return 18; else if (n == 9) return 19; else return 20;
    return 21;
}

void test() {
    CHECK(fall(I(0)) == 1111 && fall(I(1)) == 1110 && fall(I(2)) == 10 && fall(I(3)) == 1100);
    CHECK(fall(I(-5)) == 1000 && fall(I(6)) == 7 && fall(I(7)) == 3);
    CHECK(onlyBranches(I(-3)) == -1 && runsOff(I(1)) == 1 && endless(I(0)) == 5 && later(I(2)) == 4);
    CHECK(onlyCases(I(0)) == 2 && chain(I(0)) == 10 && chain(I(9)) == 19 && chain(I(30)) == 20);

    int sum = 0;
    for (int i = 0, j = I(10); i < j; i++, j--) {
        if (i == 1) continue;
        sum += j;
    }
    CHECK(sum == 31);
    int n = I(0);
    do { if (++n < 3) continue; sum = n; } while (n++ < 4);
    CHECK(n == 6 && sum == 5);
    do n = 1; while (false);
    while (n++ < I(3));
    CHECK(n == 4);
    while (bool more = n > 1) n -= more ? 1 : 0;
    CHECK(n == 1);
    sum = 0;
    for (int i = 0; i < I(6); ++i) {
        int fresh;
        fresh += i;
        switch (i % 3) {
        case 0: continue;
        case 1:
            switch (uint(i)) { case 4u: continue; default: sum += 100; }
        default:
            for (int k = 0; k < 9; k++) { if (k == 2) break; sum += fresh; }
        }
        sum += 1000;
    }
    CHECK(sum == 3116);
    float total = 0.0;
    for (vec2 p = vec2(0.0); p.x < F(2.0); p.xy += vec2(1.0, 2.0)) total += p.y;
    for (float t = 0.0; t < 1.0; t += 0.25) total += t;
    CHECK(total == 3.5);
    switch (n) {}
    switch (n) { default: }

    int x = I(1);
    { int x = x + 1; { int x = x * 5; CHECK(x == 10); } CHECK(x == 2); }
    for (int x = 7; x < 8; x++) sum = x;
    if (x == 1) int x = 9;
    CHECK(x == 1 && sum == 7);
    if (x == 0) if (x == 1) sum = 1; else sum = 2;
    CHECK(sum == 7);
}
int later(int n) { return n * n; }
