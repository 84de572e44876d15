// What follows batch.glsl under a lighting, with LIT defined. One program serves both times that the content is
// drawn: for its normals, and then in the light that was worked out from them.
#ifdef FRAGMENT
vec4 warren_readLight(vec2 pixel);

mat2 warren_toPicture;  // turns a direction in the stored texture into one on the screen, with y down
vec2 warren_mapAt;      // where the colour was first sampled, which a user's shader chooses
bool warren_mapPlaced;

// Takes derivatives, so it comes before any branch. They make quads, triangles and turned frames all alike.
void warren_prepareLit() {
    vec2 stored = warren_place(warren_uv, vec4(0.0, 0.0, 1.0, 1.0), warren_mode.x);
    vec2 dx = dFdx(stored);
    vec2 dy = dFdy(stored) * (WARREN_HAS(uint(warren_target.w), WARREN_BOTTOM_UP) ? -1.0 : 1.0);
    float side = sign(dx.x * dy.y - dx.y * dy.x);
    vec2 right = vec2(dy.y, -dx.y), down = vec2(-dy.x, dx.x);
    warren_toPicture = mat2(side * right / max(length(right), 1e-18), side * down / max(length(down), 1e-18));
    warren_mapAt = clamp(warren_locate(warren_uv, warren_box, warren_mode.x), warren_within.xy, warren_within.zw);
    warren_mapPlaced = false;
}

void warren_noteSample(vec2 at) {
    warren_mapAt = warren_mapPlaced ? warren_mapAt : at;
    warren_mapPlaced = true;
}

// The map that lies so many layers after the colour, premultiplied.
vec4 warren_map(uint after) {
    uint layer = (warren_mode.x & WARREN_LAYER_MASK) + after;
    return warren_finish(warren_read(int(warren_mode.y & 63u), warren_mapAt, layer, warren_dx, warren_dy), warren_mode.x);
}

// 128 is 0, as in a normal map.
vec4 warren_normalOf(vec4 map, float alpha) {
    vec3 n = vec3(0.0, 0.0, 1.0);
    if (WARREN_HAS(warren_mode.x, WARREN_NORMAL_MAPPED) && map.a > 0.0) {
        n = (map.rgb / map.a * 255.0 - 128.0) / 127.0;
        n = vec3(warren_toPicture * vec2(n.x, -n.y), n.z);
        n /= max(length(n), 1.0);
    }
    return vec4((n * 127.0 + 128.0) / 255.0, 1.0) * alpha;
}

vec3 warren_light() {
    float scale = uintBitsToFloat(warren_table[WARREN_LIGHT_AT].z);
    int offsets = int(warren_table[WARREN_LIGHT_AT + 2u].z);
    vec2 pixel = gl_FragCoord.xy * vec2(abs(scale), scale) + vec2((offsets << 16) >> 16, offsets >> 16);
    return log2(max(1.0 - warren_readLight(pixel).rgb, 0.5 / 255.0)) / log2(1.0 - float(WARREN_FULL_LIGHT) / 255.0);
}

bool warren_drawsNormals() { return warren_table[WARREN_LIGHT_AT].z == 0u; }

// Gives a premultiplied colour's normal, or the colour in its light. One with no alpha is additive, and so is light itself.
vec4 warren_lit(vec4 c) {
    if (WARREN_HAS(warren_mode.x, WARREN_UNLIT)) {
        return warren_drawsNormals() ? vec4(0.0) : c;
    }
    bool glows = !warren_drawsNormals() && WARREN_HAS(warren_mode.x, WARREN_GLOW_MAPPED);
    bool normals = WARREN_HAS(warren_mode.x, WARREN_NORMAL_MAPPED);
    vec4 map = vec4(0.0);
    if (glows || normals && warren_drawsNormals()) {
        map = warren_map(glows && normals ? 2u : 1u);
    }
    if (warren_drawsNormals()) {
        return warren_normalOf(map, clamp(c.a, 0.0, 1.0));
    }
    if (c.a <= 0.0) {
        return c;
    }
    vec3 glow = map.rgb * warren_tint.rgb * min(c.a / max(map.a * warren_tint.a, 1e-6), 1.0);
    return vec4(min(c.rgb * warren_light() + glow, max(c.rgb, c.a)), c.a);
}
#endif
