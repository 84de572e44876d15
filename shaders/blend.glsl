// Draws a picture over a copy of its backdrop with an advanced blend mode.
struct Params {
    vec4 place; // the scale and offset from the picture's coordinates to the backdrop's
    int mode;   // counted from blend.Color; below that the GPU's blender does it, where the picture is not clear
};

float luma(vec3 c) { return dot(c, vec3(0.3, 0.59, 0.11)); }
float least(vec3 c) { return min(c.r, min(c.g, c.b)); }
float most(vec3 c) { return max(c.r, max(c.g, c.b)); }

// Shifts a colour to a luminosity, then pulls it towards grey until it is in range.
vec3 withLuma(vec3 c, float l) {
    vec3 hue = c - luma(c);
    return l + hue * min(1.0, min(l / max(-least(hue), 1e-6), (1.0 - l) / max(most(hue), 1e-6)));
}

// Stretches a colour to a saturation. PixiJS also turns two of the six sectors of hue, and so does this.
vec3 saturated(vec3 c, float amount) {
    vec3 s = (c - least(c)) * amount / max(most(c) - least(c), 1e-6);
    return c.g <= c.b && c.b < c.r ? s.brg : c.b < c.r && c.r <= c.g ? s.gbr : s;
}

vec3 burn(vec3 b, vec3 s) { return 1.0 - (1.0 - b) / max(s, 1e-6); }
vec3 dodge(vec3 b, vec3 s) { return b / max(1.0 - s, 1e-6); }
vec3 halves(vec3 by, vec3 dark, vec3 light) { return mix(dark, light, greaterThanEqual(by, vec3(0.5))); }
vec3 overlay(vec3 b, vec3 s) { return halves(b, 2.0 * b * s, 1.0 - 2.0 * (1.0 - b) * (1.0 - s)); }

vec3 blended(int mode, vec3 b, vec3 s) {
    vec3 upper = 2.0 * s - 1.0;
    switch (mode) {
    case 0: return withLuma(s, luma(b));
    case 1: return burn(b, s);
    case 2: return dodge(b, s);
    case 3: return min(b, s);
    case 4: return abs(b - s);
    case 5: return (b + 1e-9) / max(s, 1e-9);
    case 6: return b + s - 2.0 * b * s;
    case 7: return overlay(s, b);
    case 8: return step(0.999, b + s);
    case 9: return max(b, s);
    case 10: return b + s - 1.0;
    case 11: return b + s;
    case 12: return b + halves(s, 2.0 * s, upper) - 1.0; // as PixiJS has it: both halves burn
    case 13: return withLuma(b, luma(s));
    case 14: return 1.0 - abs(1.0 - b - s);
    case 15: return overlay(b, s);
    case 16: return halves(s, min(b, 2.0 * s), max(b, upper));
    case 17: return withLuma(saturated(b, most(s) - least(s)), luma(b));
    case 18: return b + upper * halves(s, b - b * b, sqrt(b) - b);
    case 19: return b - s;
    }
    return halves(s, burn(b, 2.0 * s), dodge(b, upper));
}

vec4 shade(Fragment f) {
    vec4 source = sampleTexture(f.uv), back = sampleExtra0(f.uv * params.place.xy + params.place.zw);
    int mode = params.mode + int(f.color.a < 0.0); // adds 0, as no branch may depend on uniforms alone: see batch.glsl
    if (mode < 0) {
        if (source.a == 0.0) {
            discard;
        }
        return source;
    }
    // Filtering can leak a trace of the next pixel, which saturating a grey would make a full colour.
    back = round(back * 255.0) / 255.0;
    vec3 mixed = blended(mode, min(back.rgb / max(back.a, 1e-6), 1.0), min(source.rgb / max(source.a, 1e-6), 1.0));
    return vec4(mix(source.rgb, clamp(mixed, 0.0, 1.0) * source.a, back.a), source.a);
}
