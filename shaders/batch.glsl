// Warren's batch program, in GLSL ES 3.00. After a change, run `go generate ./shaders ./filters`.
//
// It follows interface.glsl. Package gpulayout describes records, and gives the WARREN_ constants, which
// are unsigned. shadercode.Features gives the macros of a build. VERTEX or FRAGMENT is defined for a
// stage of OpenGL's, and both are for WGSL, which has the two stages in one module.
layout(std140) uniform WarrenDraw {
    vec4 warren_matrix;     // from the group's space to target pixels
    vec4 warren_offset;     // xy: where the origin lands; zw: the origin, near the view's centre
    vec4 warren_color;      // the group's tint and alpha, premultiplied
    vec4 warren_target;     // xy: 2 / size; z: the view's shift in x; w: the draw's flags, plus its shift in y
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

#if defined(LIT) && defined(FRAGMENT) // hosts/lit.glsl has these
void warren_prepareLit();
void warren_noteSample(vec2 at);
bool warren_drawsNormals();
vec4 warren_lit(vec4 c);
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
flat WARREN_VARYING uvec2 warren_mode; // the frame's mode word; the slot, and above it warren_strides
flat WARREN_VARYING vec4 warren_flash; // the colour to add, and the opacity of the record
#endif
#ifdef USER
WARREN_VARYING vec2 warren_untrimmed;

#ifndef QUADS
vec4 readData(int i) { return vec4(0.0); }
#endif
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

#ifdef RICH
// The centres of the outermost texels of a mipmap that hold nothing from outside a frame. Where there are
// none, the box is inside out. Each of its texels is a stride of the full size's. Past the exact stride,
// halving odd sizes has spread them up to a texel further.
vec4 warren_insideLevel(vec4 rect, vec2 size, float stride, float exact) {
    vec2 texels = max(floor((size + 0.5) * (1.0 / stride)), 1.0);
    float margin = (stride > exact ? 1.0 : 0.0) - 1.0 / 256.0;
    return vec4(ceil(rect.xy * texels + margin) + 0.5, floor(rect.zw * texels - margin) - 0.5) * (1.0 / texels).xyxy;
}
#endif

#ifdef VERTEX
#ifdef RICH
// Packs the exact stride of a frame's mipmaps, and the greatest at which it has a texel to itself.
uint warren_strides(vec4 rect, uint sizeWord) {
    vec2 size = vec2(sizeWord & 0xffffu, sizeWord >> 16u);
    uint sides = sizeWord | sizeWord >> 16u;
    uint exact = min(2u * (sides & (~sides + 1u)), 512u);
    vec2 extent = (rect.zw - rect.xy) * size;
    float stride = uintBitsToFloat(floatBitsToUint(max(min(extent.x, extent.y) + 0.01, 1.0)) & 0x7f800000u);
    for (int i = 0; i < 2; i++) { // a quarter of its shorter side always fits
        vec4 box = warren_insideLevel(rect, size, stride, float(exact));
        stride = box.x <= box.z && box.y <= box.w ? stride : max(0.5 * stride, 1.0);
    }
    return uint(stride) << 16u | exact << 6u;
}
#endif

vec4 warren_unpack(uint color) { return vec4((uvec4(color) >> uvec4(0u, 8u, 16u, 24u)) & 255u) / 255.0; }

uvec2 warren_clock() { return uvec2(warren_table[WARREN_CLOCK_AT].y, warren_table[WARREN_CLOCK_AT + 2u].y); }

#if defined(INDIRECT) && !defined(USER)
// The high half of a product.
uint warren_mulHigh(uint a, uint b) {
    uvec2 x = uvec2(a & 0xffffu, a >> 16u), y = uvec2(b & 0xffffu, b >> 16u);
    uint middle = x.y * y.x + (x.x * y.x >> 16u);
    return x.y * y.y + (middle >> 16u) + ((x.x * y.y + (middle & 0xffffu)) >> 16u);
}

// The frame that a playback shows now, given the two halves of its record.
int warren_playedFrame(uvec4 timing, uvec4 steps) {
    uvec2 clock = warren_clock();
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

// These work on pixels counted from the top left, whichever way up the target is. internal/passes/view.go
// explains the rounding.
#define WARREN_TIE (1.0 / float(WARREN_TIE_PARTS))
vec2 warren_round(vec2 p) { return floor(p + (0.5 + WARREN_TIE)); }

// Rounds a corner p, given the way from its node's origin to the quad's first corner, and the quad's
// edges, which are 0 for a vertex. Ways are never worked out from places, which would add the errors of those.
vec2 warren_rounded(vec2 p, vec2 first, vec4 edges, vec2 corner, uint word) {
    vec2 shifted = p + vec2(warren_target.z, fract(warren_target.w) * 4.0 - 2.0);
    vec2 way = first + edges.xy * corner.x + edges.zw * corner.y;
    bool whole = WARREN_HAS(word, WARREN_WHOLE);
    if (!WARREN_HAS(word, WARREN_HAS_ORIGIN) || abs(edges.y) + abs(edges.z) > 1.0 / 256.0) { // from its centre, or alone
        way = whole ? edges.xy * (corner.x - 0.5) + edges.zw * (corner.y - 0.5) : vec2(0.0);
    } else if (whole) {
        vec2 size = edges.xw;
        vec2 far = mix(corner, 1.0 - corner, lessThan(size, vec2(0.0)));
        return warren_round(shifted - way) + warren_round(first + min(size, 0.0)) + far * ceil(abs(size) - 1.0 / 64.0);
    }
    return warren_round(shifted - way) + warren_round(way);
}

// Moves a corner that lies on pixels' centres a little left or down. Rasterisers differ there, and pixel
// art would lose a row at one edge and double one at the other.
vec2 warren_untied(vec2 p, uint mode) {
    vec2 centre = floor(p) + 0.5;
    return mix(p, centre + vec2(-1.0, 1.0) * (WARREN_HAS(mode, WARREN_NEAREST) ? 1.0 / 16.0 : 1.0 / 256.0), lessThan(abs(p - centre), vec2(WARREN_TIE)));
}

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
    mat2 linear = mat2(warren_matrix.xy, warren_matrix.zw); // from the record's space to pixels
    vec2 corner = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1);
    vec2 uv = WARREN_HAS(word, WARREN_IS_VERTEX) ? axes.xy : corner;
    vec2 fromNode = origin - (WARREN_HAS(word, WARREN_IS_VERTEX) ? axes.zw : axes.yz) * uintBitsToFloat(127u + WARREN_ORIGIN_EXPONENT << 23u);
    vec2 p = origin - warren_offset.zw + axes.xy * corner.x + axes.zw * corner.y;
#ifdef INDIRECT
    if (transformAt != 0) {
        vec4 matrix = uintBitsToFloat(warren_fetch(transformAt));
        uvec4 more = warren_fetch(transformAt + 1);
        p = origin + axes.xy * corner.x + axes.zw * corner.y;
        p = matrix.xy * p.x + matrix.zw * p.y + (uintBitsToFloat(more.xy) - warren_offset.zw);
        linear = linear * mat2(matrix.xy, matrix.zw);
        color *= vec4(warren_unpack(more.z).rgb, uintBitsToFloat(more.w));
    }
#endif
#ifdef USER
    warren_fetchAttributes(at + 2);
    // No branch may depend on uniforms alone: lavapipe 22 would compile the shader again for each draw, and leak it.
    bool trimmed = warren_table[WARREN_WORLD_AT + 1u].w != 0u;
    vec4 trim = uintBitsToFloat(warren_fetch(frameAt + 2 * int(trimmed)));
    trim = mix(vec4(0.0, 0.0, 1.0, 1.0), trim, bvec4(trimmed));
    warren_untrimmed = trim.xy + uv * trim.zw;
#endif
#ifdef PLACE
    p = place(Vertex(p + warren_offset.zw, uv, warren_untrimmed, warren_time())) - warren_offset.zw;
    word &= ~(WARREN_HAS_ORIGIN | WARREN_WHOLE); // each corner goes its own way
#endif
    p = warren_matrix.xy * p.x + warren_matrix.zw * p.y + warren_offset.xy;
    vec2 flip = vec2(1.0, WARREN_HAS(uint(warren_target.w), WARREN_BOTTOM_UP) ? -1.0 : 1.0);
    if (WARREN_HAS(word, WARREN_ROUNDED)) {
        vec4 sides = WARREN_HAS(word, WARREN_IS_VERTEX) ? vec4(0.0) : vec4(linear * axes.xy, linear * axes.zw);
        p = flip * warren_rounded(flip * p, flip * (linear * fromNode), sides * flip.xyxy, corner, word);
    } else {
        p = flip * warren_untied(flip * p, frame.w);
    }
    gl_Position = vec4(word == 0u ? vec2(2.0) : p * warren_target.xy - 1.0, 0.0, 1.0);
    gl_PointSize = 1.0;

    bool noAlpha = WARREN_HAS(word, WARREN_ADDITIVE) && !WARREN_HAS(uint(warren_target.w), WARREN_WRITES_ALPHA);
    warren_tint = vec4(color.rgb, noAlpha ? 0.0 : 1.0) * color.a * warren_color;
    int slot = warren_slot(frame.z);
    vec2 inset = warren_insetOf(frame.x, rect);
#ifdef RICH
    warren_uv = uv;
    warren_box = rect;
    warren_inset = vec4(inset, (rest.w & (WARREN_IS_VERTEX | WARREN_HAS_ORIGIN)) == WARREN_IS_VERTEX ? axes.zw : vec2(0.0));
    warren_mode = uvec2(frame.w, uint(slot) | warren_strides(rect, frame.x));
    warren_flash = vec4(warren_unpack(flash).rgb, color.a * warren_color.a);
#else
    // The halves keep the layer and the slot whole through interpolation.
    warren_at = vec4(warren_place(uv, rect, frame.w), vec2(frame.w & WARREN_LAYER_MASK, slot) + 0.5);
    warren_box = WARREN_HAS(frame.w, WARREN_UNCLAMPED) ? vec4(-1e30, -1e30, 1e30, 1e30) : rect + vec4(inset, -inset);
#endif
}
#endif // VERTEX

#ifdef FRAGMENT
#ifdef RICH
// How the node's texture is read at this pixel. Software rasterisers run both sides of a branch, so
// mipmaps and distance fields are kept to a little arithmetic.
vec2 warren_dx, warren_dy; // of the place in the texture, taken before any branch
vec4 warren_within;        // the box that samples stay in
float warren_sharpness;    // of a distance field, or 0

vec4 warren_inside(vec4 rect, vec2 inset, uint mode) {
    return WARREN_HAS(mode, WARREN_UNCLAMPED) ? vec4(-1e30, -1e30, 1e30, 1e30) : rect + vec4(inset, -inset);
}

vec2 warren_locate(vec2 uv, vec4 rect, uint mode) { return warren_place(WARREN_HAS(mode, WARREN_REPEAT) ? fract(uv) : uv, rect, mode); }

void warren_prepareTexture() {
    vec2 at = warren_place(warren_uv, warren_box, warren_mode.x);
    vec2 dx = dFdx(at), dy = dFdy(at);
    vec2 size = 0.5 / warren_inset.xy;
    vec2 texelsPerPixel = vec2(length(dx * size), length(dy * size));
    float range = float(warren_mode.x >> WARREN_RANGE_SHIFT) / float(WARREN_RANGE_STEPS);
    warren_sharpness = range > 0.0 ? max(2.0 * range / (texelsPerPixel.x + texelsPerPixel.y), 1.0) : 0.0;

    // The whole part of a logarithm is a float's exponent.
    float stride = clamp(max(texelsPerPixel.x, texelsPerPixel.y), 1.0, float(warren_mode.y >> 16u));
    bool nearest = WARREN_HAS(warren_mode.x, WARREN_NEAREST);
    float finer = uintBitsToFloat(floatBitsToUint(nearest ? stride * 1.414 : stride) & 0x7f800000u);
    float exact = float((warren_mode.y >> 6u) & 1023u);
    bool mipmapped = WARREN_HAS(warren_mode.x, WARREN_MIPMAPPED);
    vec4 fine = warren_insideLevel(warren_box, size, finer, exact);
    vec4 coarse = warren_insideLevel(warren_box, size, 2.0 * finer, exact);
    // Near the frame's edge, the coarser of the two levels holds its neighbours, and is left out.
    vec2 own = warren_locate(warren_uv, warren_box, warren_mode.x);
    bool both = !nearest && stride > finer && all(lessThanEqual(vec4(coarse.xy, own), vec4(own, coarse.zw)));
    warren_within = mipmapped && finer > 1.0 ? fine : warren_inside(warren_box, warren_inset.xy, warren_mode.x);
    warren_within = mipmapped && both ? vec4(max(coarse.xy, fine.xy), min(coarse.zw, fine.zw)) : warren_within;
    vec2 reach = 2.0 * (both ? stride : finer) * warren_inset.xy;
    warren_dx = mipmapped ? vec2(reach.x, 0.0) : dx;
    warren_dy = mipmapped ? vec2(0.0, reach.y) : dy;
#ifdef LIT
    warren_prepareLit();
#endif
}

vec4 warren_finish(vec4 c, uint mode) { return WARREN_HAS(mode, WARREN_STRAIGHT_ALPHA) ? vec4(c.rgb * c.a, c.a) : c; }

// The node's texture, premultiplied. That of a distance field is white where it covers.
vec4 warren_texel(vec2 given) {
    bool margins = warren_inset.z != 0.0;
    vec2 uv = margins && WARREN_HAS(warren_mode.x, WARREN_REPEAT) ? fract(given / warren_inset.zw) * warren_inset.zw : given;
    vec2 at = clamp(warren_locate(uv, warren_box, warren_mode.x), warren_within.xy, warren_within.zw);
#ifdef LIT
    warren_noteSample(at);
#endif
    vec4 c = warren_read(int(warren_mode.y & 63u), at, warren_mode.x & WARREN_LAYER_MASK, warren_dx, warren_dy);
    vec2 untied = uv + 1.0 / 8192.0; // an edge on pixels' centres goes one way
    c = margins && untied != clamp(untied, 0.0, 1.0) ? vec4(0.0) : c;
    float field = min(max(min(c.r, c.g), min(max(c.r, c.g), c.b)), c.a);
    return warren_sharpness > 0.0 ? vec4(clamp((field - 0.5) * warren_sharpness + 0.5, 0.0, 1.0)) : warren_finish(c, warren_mode.x);
}

// Adds the record's flash to a colour, given the alpha that the colour would have if it were not additive.
vec4 warren_flashed(vec4 c, float alpha) {
#ifdef LIT
    c = warren_lit(c);
    if (warren_drawsNormals()) {
        return c;
    }
#endif
    return warren_flash.rgb != vec3(0.0) ? vec4(min(c.rgb + warren_flash.rgb * alpha, alpha), c.a) : c;
}

#ifdef USER
vec4 sampleTexture(vec2 uv) { return warren_texel(uv); }

vec4 warren_extra(int i, vec2 uv) {
    int frameAt = int(WARREN_EXTRAS_AT) + 2 * i;
    uvec4 frame = warren_table[frameAt + 1];
    vec4 rect = uintBitsToFloat(warren_table[frameAt]);
    vec4 box = warren_inside(rect, warren_insetOf(frame.x, rect), frame.w);
    vec2 at = clamp(warren_locate(uv, rect, frame.w), box.xy, box.zw);
    return warren_finish(warren_readExtra(i, at, frame.w & WARREN_LAYER_MASK), frame.w);
}

vec4 sampleExtra0(vec2 uv) { return warren_extra(0, uv); }
vec4 sampleExtra1(vec2 uv) { return warren_extra(1, uv); }
vec4 sampleExtra2(vec2 uv) { return warren_extra(2, uv); }
vec4 sampleExtra3(vec2 uv) { return warren_extra(3, uv); }
#endif

vec4 warren_fragmentStage() {
    warren_prepareTexture();
#ifdef USER
    warren_receiveAttributes();
    vec2 texel = 2.0 * warren_inset.xy / (warren_box.zw - warren_box.xy);
    bool bottomUp = WARREN_HAS(uint(warren_target.w), WARREN_BOTTOM_UP);
    vec2 position = vec2(gl_FragCoord.x, bottomUp ? round(2.0 / warren_target.y) - gl_FragCoord.y : gl_FragCoord.y);
    texel = WARREN_HAS(warren_mode.x, WARREN_SWAP_UV) ? texel.yx : texel;
    vec4 toWorld = uintBitsToFloat(warren_table[WARREN_WORLD_AT]);
    vec2 world = toWorld.xy * gl_FragCoord.x + toWorld.zw * gl_FragCoord.y + uintBitsToFloat(warren_table[WARREN_WORLD_AT + 1u].xy);
    vec4 c = shade(Fragment(warren_uv, warren_tint, position, texel, warren_untrimmed, world, warren_time()));
    return warren_flashed(c, c.a);
#else
    vec4 c = warren_texel(warren_uv);
    return warren_flashed(c * warren_tint, c.a * warren_flash.a);
#endif
}
#else // not RICH
vec4 warren_fragmentStage() {
    return warren_readLevel(int(warren_at.w), clamp(warren_at.xy, warren_box.xy, warren_box.zw), uint(warren_at.z)) * warren_tint;
}
#endif
#endif // FRAGMENT
