// Warren's batch program, in GLSL ES 3.00. After a change, run `go generate ./shaders ./filters`.
//
// It follows interface.glsl. Package gpulayout describes records, and gives the WARREN_ constants, which
// are unsigned. shadercode.Features gives the macros of a build. VERTEX or FRAGMENT is defined for a
// stage of OpenGL's, and both are for WGSL, which has the two stages in one module.
layout(std140) uniform WarrenDraw {
    vec4 warren_matrix;     // from the group's space to target pixels
    vec4 warren_offset;     // xy: where the origin lands; zw: the origin, near the view's centre
    vec4 warren_color;      // the group's tint and alpha, premultiplied
    vec4 warren_target;     // xy: 2 / size; z: alpha of additive records; w: the draw's flags
    uvec4 warren_table[12]; // the key in each slot; then the clock, or the world and the frames of extra textures
};

// These depend on the back end or on the number of slots, so internal/shading/bindings_*.go writes them.
uvec4 warren_fetch(int at);            // half a record
int warren_slot(uint key);             // the slot for which warren_holds, or 0
void warren_fetchAttributes(int at);   // from the records that start there
void warren_receiveAttributes();
vec4 warren_read(int slot, vec2 at, uint layer, vec2 dx, vec2 dy); // only if RICH
vec4 warren_readLevel(int slot, vec2 at, uint layer);              // only if not
vec4 warren_readExtra(int i, vec2 at, uint layer);

#ifdef USER
vec4 shade(Fragment f);
vec2 place(Vertex v);
#endif

#ifdef VERTEX
#define WARREN_VARYING out
#else
#define WARREN_VARYING in
#endif
#ifdef RICH
WARREN_VARYING vec2 warren_uv;
#else
// The layer and the slot ride with the coordinates, as a software rasteriser pays for each varying.
WARREN_VARYING vec4 warren_at;
#endif
flat WARREN_VARYING vec4 warren_tint;
flat WARREN_VARYING vec4 warren_box;
#ifdef RICH
flat WARREN_VARYING vec4 warren_inset; // zw: the size in frames of a picture with margins, or 0
flat WARREN_VARYING uvec2 warren_mode; // the frame's mode word, and the slot
flat WARREN_VARYING vec3 warren_flash;
#endif
#ifdef USER
WARREN_VARYING vec2 warren_untrimmed;

float warren_time() { return uintBitsToFloat(warren_table[WARREN_WORLD_AT + 1u].z); }
#endif

#define WARREN_HAS(word, flag) (((word) & (flag)) != 0u)

vec2 warren_place(vec2 uv, vec4 rect, uint mode) {
    vec2 turned = WARREN_HAS(mode, WARREN_SWAP_UV) ? uv.yx : uv;
    vec2 flipped = mix(turned, 1.0 - turned, bvec2(WARREN_HAS(mode, WARREN_FLIP_U), WARREN_HAS(mode, WARREN_FLIP_V)));
    return rect.xy + flipped * (rect.zw - rect.xy);
}

// Half a texel, by which samples stay inside a frame, given the word with the size of its layer.
vec2 warren_insetOf(uint size, vec4 rect) {
    vec2 texels = vec2(size & 0xffffu, size >> 16u);
    return min(0.5 / max(texels, 1.0), 0.5 * (rect.zw - rect.xy));
}

#ifdef VERTEX
vec4 warren_unpack(uint color) { return vec4((uvec4(color) >> uvec4(0u, 8u, 16u, 24u)) & 255u) / 255.0; }

#if defined(INDIRECT) && !defined(USER)
// The high half of a product.
uint warren_mulHigh(uint a, uint b) {
    uvec2 x = uvec2(a & 0xffffu, a >> 16u), y = uvec2(b & 0xffffu, b >> 16u);
    uint middle = x.y * y.x + (x.x * y.x >> 16u);
    return x.y * y.y + (middle >> 16u) + ((x.x * y.y + (middle & 0xffffu)) >> 16u);
}

// The frame that a playback shows now, given the two halves of its record.
int warren_playedFrame(uvec4 timing, uvec4 steps) {
    uvec2 clock = warren_table[WARREN_CLOCK_AT].xy;
    uint place = timing.x + timing.y * clock.y + timing.z * clock.x + warren_mulHigh(timing.y, clock.x);
    uint low = steps.z != 0u ? 0u : warren_mulHigh(place, steps.x);
    uint high = steps.z != 0u ? steps.x - 1u : low;
    while (low < high) {
        uint middle = (low + high) >> 1u;
        if (warren_fetch(int(timing.w + middle) * 2 + 1).y < place) {
            low = middle + 1u;
        } else {
            high = middle;
        }
    }
    return int(timing.w + low);
}
#endif

bool warren_holds(int slot, uint key) { return warren_table[slot >> 2][slot & 3] == key; }

void warren_vertexStage() {
    int at = (gl_VertexID >> WARREN_CORNER_BITS) * 2;
    uvec4 shape = warren_fetch(at);
    uvec4 rest = warren_fetch(at + 1);
    uint word = rest.w;
    int frameAt = int(word & WARREN_INDEX_MASK) * 2;
    uvec4 edges = warren_fetch(frameAt);
    uvec4 frame = warren_fetch(frameAt + 1);
    vec2 origin = uintBitsToFloat(rest.xy);
    vec4 color = warren_unpack(rest.z);
#ifdef INDIRECT
    int transformAt = int(frame.y) * 2;
#ifndef USER
    if (WARREN_HAS(word, WARREN_PLAYING)) {
        frameAt = warren_playedFrame(edges, frame) * 2;
        edges = warren_fetch(frameAt);
        frame = warren_fetch(frameAt + 1);
    }
#endif
    if (WARREN_HAS(word, WARREN_DEFORMED)) {
        uvec4 pair = warren_fetch(int(rest.x >> 1u));
        origin = uintBitsToFloat(WARREN_HAS(rest.x, 1u) ? pair.zw : pair.xy);
    }
#endif
    vec4 rect = uintBitsToFloat(edges);
#ifdef RICH
    uvec4 low = WARREN_HAS(word, WARREN_FLASHING) ? shape & WARREN_FLASH_MASK : uvec4(0u);
    uvec4 parts = low << uvec4(0u, 1u, 2u, 3u) * WARREN_FLASH_BITS;
    uint flash = parts.x | parts.y | parts.z | parts.w;
    shape ^= low;
#endif
    vec4 axes = uintBitsToFloat(shape);
    vec2 corner = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1);
    vec2 uv = WARREN_HAS(word, WARREN_IS_VERTEX) ? axes.xy : corner;
    vec2 p = origin - warren_offset.zw + axes.xy * corner.x + axes.zw * corner.y;
#ifdef INDIRECT
    if (transformAt != 0) {
        vec4 matrix = uintBitsToFloat(warren_fetch(transformAt));
        uvec4 more = warren_fetch(transformAt + 1);
        p = origin + axes.xy * corner.x + axes.zw * corner.y;
        p = matrix.xy * p.x + matrix.zw * p.y + (uintBitsToFloat(more.xy) - warren_offset.zw);
        color *= vec4(warren_unpack(more.z).rgb, uintBitsToFloat(more.w));
    }
#endif
#ifdef USER
    warren_fetchAttributes(at + 2);
    vec4 trim = warren_table[WARREN_WORLD_AT + 1u].w != 0u ? uintBitsToFloat(warren_fetch(frameAt + 2)) : vec4(0.0, 0.0, 1.0, 1.0);
    warren_untrimmed = trim.xy + uv * trim.zw;
#endif
#ifdef PLACE
    p = place(Vertex(p + warren_offset.zw, uv, warren_untrimmed, warren_time())) - warren_offset.zw;
#endif
    p = warren_matrix.xy * p.x + warren_matrix.zw * p.y + warren_offset.xy;
    p = WARREN_HAS(word, WARREN_ROUNDED) || WARREN_HAS(uint(warren_target.w), WARREN_ROUND_ALL) ? floor(p + 0.5) : p;
    gl_Position = vec4(word == 0u ? vec2(2.0) : p * warren_target.xy - 1.0, 0.0, 1.0);
    gl_PointSize = 1.0;

    warren_tint = vec4(color.rgb, WARREN_HAS(word, WARREN_ADDITIVE) ? warren_target.z : 1.0) * color.a * warren_color;
    int slot = warren_slot(frame.z);
    vec2 inset = warren_insetOf(frame.x, rect);
#ifdef RICH
    warren_uv = uv;
    warren_box = rect;
    warren_inset = vec4(inset, WARREN_HAS(word, WARREN_IS_VERTEX) ? axes.zw : vec2(0.0));
    warren_mode = uvec2(frame.w, slot);
    warren_flash = warren_unpack(flash).rgb * color.a * warren_color.a;
#else
    // The halves keep the layer and the slot whole through interpolation.
    warren_at = vec4(warren_place(uv, rect, frame.w), vec2(frame.w & WARREN_LAYER_MASK, slot) + 0.5);
    warren_box = WARREN_HAS(frame.w, WARREN_UNCLAMPED) ? vec4(-1e30, -1e30, 1e30, 1e30) : rect + vec4(inset, -inset);
#endif
}
#endif // VERTEX

#ifdef FRAGMENT
#ifdef RICH
vec2 warren_dx, warren_dy; // of the place in the texture, taken before any branch

vec2 warren_locate(vec2 uv, vec4 rect, vec2 inset, uint mode) {
    vec2 at = warren_place(WARREN_HAS(mode, WARREN_REPEAT) ? fract(uv) : uv, rect, mode);
    return WARREN_HAS(mode, WARREN_UNCLAMPED) ? at : clamp(at, rect.xy + inset, rect.zw - inset);
}

vec4 warren_finish(vec4 c, uint mode) { return WARREN_HAS(mode, WARREN_STRAIGHT_ALPHA) ? vec4(c.rgb * c.a, c.a) : c; }

vec4 warren_texel(vec2 given) {
    bool margins = warren_inset.z != 0.0;
    vec2 uv = margins && WARREN_HAS(warren_mode.x, WARREN_REPEAT) ? fract(given / warren_inset.zw) * warren_inset.zw : given;
    vec2 at = warren_locate(uv, warren_box, warren_inset.xy, warren_mode.x);
    vec4 c = warren_read(int(warren_mode.y), at, warren_mode.x & WARREN_LAYER_MASK, warren_dx, warren_dy);
    return margins && uv != clamp(uv, 0.0, 1.0) ? vec4(0.0) : c;
}

#ifdef USER
vec4 sampleTexture(vec2 uv) { return warren_finish(warren_texel(uv), warren_mode.x); }

vec4 warren_extra(int i, vec2 uv) {
    int frameAt = int(WARREN_EXTRAS_AT) + 2 * i;
    uvec4 frame = warren_table[frameAt + 1];
    vec4 rect = uintBitsToFloat(warren_table[frameAt]);
    vec2 at = warren_locate(uv, rect, warren_insetOf(frame.x, rect), frame.w);
    return warren_finish(warren_readExtra(i, at, frame.w & WARREN_LAYER_MASK), frame.w);
}

vec4 sampleExtra0(vec2 uv) { return warren_extra(0, uv); }
vec4 sampleExtra1(vec2 uv) { return warren_extra(1, uv); }
vec4 sampleExtra2(vec2 uv) { return warren_extra(2, uv); }
vec4 sampleExtra3(vec2 uv) { return warren_extra(3, uv); }
#endif

vec4 warren_fragmentStage() {
    vec2 at = warren_place(warren_uv, warren_box, warren_mode.x);
    warren_dx = dFdx(at);
    warren_dy = dFdy(at);
#ifdef USER
    warren_receiveAttributes();
    vec2 texel = 2.0 * warren_inset.xy / (warren_box.zw - warren_box.xy);
    bool bottomUp = WARREN_HAS(uint(warren_target.w), WARREN_BOTTOM_UP);
    vec2 position = vec2(gl_FragCoord.x, bottomUp ? round(2.0 / warren_target.y) - gl_FragCoord.y : gl_FragCoord.y);
    texel = WARREN_HAS(warren_mode.x, WARREN_SWAP_UV) ? texel.yx : texel;
    vec4 toWorld = uintBitsToFloat(warren_table[WARREN_WORLD_AT]);
    vec2 world = toWorld.xy * gl_FragCoord.x + toWorld.zw * gl_FragCoord.y + uintBitsToFloat(warren_table[WARREN_WORLD_AT + 1u].xy);
    return shade(Fragment(warren_uv, warren_tint, position, texel, warren_untrimmed, world, warren_time()));
#else
    vec4 c = warren_texel(warren_uv);
    float range = float(warren_mode.x >> WARREN_RANGE_SHIFT) / float(WARREN_RANGE_STEPS);
    if (range > 0.0) {
        float field = min(max(min(c.r, c.g), min(max(c.r, c.g), c.b)), c.a);
        float texelsPerPixel = (length(warren_dx / warren_inset.xy) + length(warren_dy / warren_inset.xy)) / 4.0;
        c = vec4(clamp((field - 0.5) * max(range / texelsPerPixel, 1.0) + 0.5, 0.0, 1.0));
    } else {
        c = warren_finish(c, warren_mode.x);
    }
    vec4 lit = c * warren_tint + vec4(warren_flash * c.a, 0.0);
    return warren_flash != vec3(0.0) && warren_tint.a > 0.0 ? min(lit, lit.a) : lit;
#endif
}
#else // not RICH
vec4 warren_fragmentStage() {
    return warren_readLevel(int(warren_at.w), clamp(warren_at.xy, warren_box.xy, warren_box.zw), uint(warren_at.z)) * warren_tint;
}
#endif
#endif // FRAGMENT
