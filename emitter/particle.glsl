// The generator of an emitter's particles. After a change, run `go generate ./emitter`.
//
// Its table has a header (pipe.go), the frames' rectangles, streams (stream.go), their looks (look.go) and
// the emitter's path (path.go). Each of those files lays its own rows out. Times on the clock are
// nanoseconds in 64 bits, so a particle is as exact after a week as in the first second.
const int HEADER_ROWS = 4, STREAM_ROWS = 5, LOOK_ROWS = 6, KEY_ROWS = 2;
const uint ENDLESS = 1u, PINNED = 2u;                                 // a stream's flags
const uint WORLD = 1u, OUTWARD = 2u, ALIGN = 4u, RANDOM_FRAME = 8u;   // a look's
const uint LINE = 1u, RECTANGLE = 2u, ELLIPSE = 3u;
const float SLACK = 0.0001, TICK = 1.024e-6, TURN = 6.2831853;

vec4 floats(int row) { return uintBitsToFloat(table(row)); }

uvec2 add64(uvec2 a, uvec2 b) { return a + b + uvec2(0u, a.x + b.x < a.x ? 1u : 0u); }

uvec2 subtract64(uvec2 a, uvec2 b) { return a - b - uvec2(0u, a.x < b.x ? 1u : 0u); }

// The middle 64 bits of a product.
uvec2 multiply64(uvec2 a, uvec2 b) {
    uvec3 high, low;
    umulExtended(a.xxy, b.xyx, high, low);
    return add64(add64(uvec2(high.x, a.y * b.y), uvec2(low.y, high.y)), uvec2(low.z, high.z));
}

uint scramble(uint x) {
    x = (x ^ x >> 16u) * 0x85ebca6bu;
    x = (x ^ x >> 13u) * 0xc2b2ae35u;
    return x ^ x >> 16u;
}

// The particle's next chance, from 0 up to 1. The first decides its life, as stream.go knows.
uint luck;
float chance() {
    luck += 0x9e3779b9u;
    return float(scramble(luck) >> 8u) / 16777216.0;
}

float within(vec2 range) { return range.x + (range.y - range.x) * chance(); }

// The cosine and the sine, by their series around the nearest right angle. A GPU's own may be off by one
// part in 2,000, which would put particles on other pixels there.
vec2 heading(float angle) {
    float quarters = round(angle * (4.0 / TURN));
    float x = clamp(angle - quarters * (TURN / 4.0), -0.8, 0.8), xx = x * x; // a vast angle has no digits left
    vec2 v = vec2(1.0, x) * (1.0 - xx / vec2(2, 6) * (1.0 - xx / vec2(12, 20) * (1.0 - xx / vec2(30, 42) * (1.0 - xx / vec2(56, 72)))));
    v = (int(quarters) & 1) != 0 ? vec2(-v.y, v.x) : v;
    return (int(quarters) & 2) != 0 ? -v : v;
}

// Turns one vector by the angle of another, unless that has no length.
vec2 turnBy(vec2 v, vec2 way) {
    vec2 unit = dot(way, way) > 1e-20 ? normalize(way) : vec2(1.0, 0.0);
    return mat2(unit, -unit.y, unit.x) * v;
}

// Finds the row of the stream that a quad belongs to.
int streamOf(int quad, int firstRow, int count) {
    int low = 0, high = count - 1;
    while (low < high) {
        int middle = (low + high + 1) >> 1;
        if (int(table(firstRow + STREAM_ROWS * middle).x) <= quad) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    return firstRow + STREAM_ROWS * low;
}

// Returns the age, plus SLACK, of the particle that a quad of a stream shows, and sets its luck. The last
// quads show the newest beat, so that younger particles are always in front. It is negative for none.
float ageOf(int quad, int stream, uvec2 now) {
    uvec4 quads = table(stream), timing = table(stream + 1), more = table(stream + 2);
    uint place = uint(quad) - quads.x;
    uvec2 elapsed = subtract64(now, timing.xy);
    if (place / quads.y >= quads.z || int(elapsed.y) < 0) {
        return -1.0;
    }
    uvec2 phase = multiply64(elapsed, timing.zw); // the share of a beat, and whole beats
    float interval = uintBitsToFloat(more.z);
    bool ended = (more.w & ENDLESS) == 0u && int(phase.y - more.x) >= 0;
    uint newest = ended ? more.x - 1u : phase.y;
    uint back = quads.z - 1u - place / quads.y;
    bool mayHaveWrapped = float(elapsed.y) > 2.5e8 * interval;
    if (back > newest && !mayHaveWrapped) {
        return -1.0;
    }
    uint beat = newest - back;
    luck = scramble(scramble(more.y + beat) + place % quads.y);
    return (float(phase.y - beat) + float(phase.x) / 4294967296.0) * interval;
}

// Returns a place in a shape, given as half its size, its hollow and its kind. Outward is the way there.
vec2 birthplace(vec2 halfSize, float hollow, uint kind, out vec2 outward) {
    float around = chance(), along = 2.0 * chance() - 1.0, depth = chance();
    float radius = sqrt(mix(hollow * hollow, 1.0, depth));
    vec2 unit = heading(TURN * around), at = vec2(0.0);
    if (kind == LINE) {
        at = vec2(sign(along) * mix(hollow, 1.0, depth));
    } else if (kind == RECTANGLE) { // the four sides have equal shares of the area, but not of the edge
        float level = mix(0.5, halfSize.x / max(halfSize.x + halfSize.y, 1e-20), hollow);
        float side = around < 0.5 * level || around >= 0.5 + 0.5 * level ? -1.0 : 1.0;
        at = radius * (around < level ? vec2(along, side) : vec2(side, along));
    } else if (kind == ELLIPSE) {
        at = radius * unit;
    }
    at *= halfSize;
    outward = at == vec2(0.0) ? unit : at;
    return at;
}

// Returns how much of its first velocity a particle keeps at an age, how far that has carried it, and how
// far gravity has. The series keeps the digits that the closed form loses under little drag.
vec3 flight(float age, float drag) {
    float x = drag * age, kept = exp(-x);
    float fall = 0.5 - x * (1.0 / 6.0 - x * (1.0 / 24.0 - x * (1.0 / 120.0 - x / 720.0)));
    if (x < 0.25) {
        return vec3(kept, age * (1.0 - x * fall), age * age * fall);
    }
    float carried = (1.0 - kept) / drag;
    return vec3(kept, carried, (age - carried) / drag);
}

// A look's lists lie end to end after its rows.
int listsRow;
uint entry(int i) { return table(listsRow + (i >> 2))[i & 3]; }

vec3 colorOf(uint rgb) { return vec3(uvec3(rgb) >> uvec3(16u, 8u, 0u) & 255u) / 255.0; }

// Returns the two entries of a list that a share of a life lies between, and how far it is past the first.
float neighbours(int first, int count, float share, out uvec2 pair) {
    float at = share * float(count - 1);
    int before = min(int(at), count - 1);
    pair = uvec2(entry(first + before), entry(first + min(before + 1, count - 1)));
    return at - float(before);
}

float curve(int first, int count, float share) {
    uvec2 pair;
    float past = neighbours(first, count, share, pair);
    vec2 values = uintBitsToFloat(pair);
    return values.x + (values.y - values.x) * past;
}

int keyRow(uint key) { return int(table(1).z + uint(KEY_ROWS) * (key & table(1).w)); }

float keyAge(uint key, uint ticks) { return float(int(ticks - table(keyRow(key) + 1).z)) * TICK; }

// Blends two axes, and keeps their length through a turn. A flip has no halfway.
vec2 blendAxis(vec2 a, vec2 b, float share) {
    if (a == b || dot(a, b) <= 0.0) {
        return share < 0.5 ? a : b;
    }
    return normalize(mix(a, b, share)) * mix(length(a), length(b), share);
}

// Returns where on its path the emitter was at a birth, from where it is now, and its axes then.
vec2 onPath(float age, uvec2 now, out mat2 axes) {
    uint ticks = now.x >> 10u | now.y << 22u, first = table(3).z;
    uint low = 0u, high = table(3).w - 1u;
    while (low < high) {
        uint middle = (low + high) >> 1u;
        if (keyAge(first + middle, ticks) > age) {
            low = middle + 1u;
        } else {
            high = middle;
        }
    }
    uint before = first + max(low, 1u) - 1u, after = first + low;
    float older = keyAge(before, ticks), span = older - keyAge(after, ticks);
    float share = span > 0.0 ? clamp((older - age) / span, 0.0, 1.0) : 1.0;
    vec4 a = floats(keyRow(before)), b = floats(keyRow(after));
    axes = mat2(blendAxis(a.xy, b.xy, share), blendAxis(a.zw, b.zw, share));
    vec2 from = floats(keyRow(before) + 1).xy, to = floats(keyRow(after) + 1).xy;
    return from - floats(3).xy + (to - from) * share;
}

Quad generate(Seed s) {
    Quad quad = Quad(mat2(1.0), vec2(0.0), vec4(0.0), vec4(1.0), -1);
    uvec2 now = add64(table(0).xy, multiply64(s.clock, table(0).zw));
    int frames = int(table(1).y);
    int stream = streamOf(s.index, HEADER_ROWS + frames, int(table(1).x));
    int look = int(table(stream).w);
    float early = ageOf(s.index, stream, now);
    float life = within(floats(look).xy);
    if (early < 0.0 || early >= life) {
        return quad;
    }
    float age = max(early - SLACK, 0.0), share = age / life;
    vec4 aim = floats(look + 1), sizing = floats(look + 2), turning = floats(look + 3), shape = floats(look + 4);
    uvec4 lists = table(look + 5);
    uint flags = table(look + 4).w >> 8u;

    vec2 outward;
    vec2 born = birthplace(shape.xy, shape.z, table(look + 4).w & 255u, outward);
    vec2 way = heading(aim.x + aim.y * (chance() - 0.5));
    way = (flags & OUTWARD) != 0u ? turnBy(way, outward) : way;
    vec2 velocity = way * within(floats(look).zw), gravity = aim.zw;
    vec3 flown = flight(age, sizing.z);
    quad.position = born + velocity * flown.y;

    // In world space, the emitter's axes at the birth lead to the world, and its present ones back.
    mat2 toWorld = mat2(1.0), fromWorld = mat2(1.0);
    vec2 origin = vec2(0.0);
    if ((flags & WORLD) != 0u) {
        fromWorld = mat2(floats(2));
        if ((table(stream + 2).w & PINNED) != 0u) {
            toWorld = mat2(floats(stream + 3));
            origin = floats(stream + 4).xy - floats(3).xy;
        } else {
            origin = onPath(age, now, toWorld);
        }
    } else {
        origin = floats(stream + 4).xy;
    }
    quad.position = fromWorld * (origin + toWorld * quad.position + gravity * flown.z);

    listsRow = look + LOOK_ROWS;
    int alphasAt = int(lists.x), colorsAt = int(lists.y), paletteAt = int(lists.z), end = int(lists.w);
    float size = within(sizing.xy) * curve(0, alphasAt, share);
    vec2 across = heading(within(turning.xy) + within(turning.zw) * age);
    if ((flags & ALIGN) != 0u) {
        across = turnBy(across, velocity * max(flown.x, 1e-6) + inverse(toWorld) * gravity * flown.y);
    }
    quad.axes = fromWorld * toWorld * mat2(across, -across.y, across.x) * size;

    uvec2 pair;
    float past = neighbours(colorsAt, paletteAt - colorsAt, share, pair);
    vec3 own = colorOf(entry(paletteAt + int(chance() * float(end - paletteAt))));
    quad.color = vec4(own * mix(colorOf(pair.x), colorOf(pair.y), past), curve(alphasAt, colorsAt - alphasAt, share));

    bool random = (flags & RANDOM_FRAME) != 0u;
    float played = random || sizing.w > 0.0 ? early * sizing.w : min(early / life * float(frames), float(frames - 1));
    quad.texture = (int(played) + (random ? int(chance() * float(frames)) : 0)) % frames;
    quad.rect = floats(HEADER_ROWS + quad.texture);
    return quad;
}
