// Enlarges pixel art. A screen pixel gets the colours of the texels that it covers, by their share of it,
// so only those on an edge between texels are mixed, and at a whole scale none is.
struct Params {
    vec2 corner; // of the picture, in the target's pixels
    float scale; // of those to a texel
};

vec4 shade(Fragment f) {
    vec2 at = (f.position - params.corner) / params.scale;
    vec2 edge = floor(at + 0.5);
    return sampleTexture((edge + clamp((at - edge) * max(params.scale, 1.0), -0.5, 0.5)) * f.texel);
}
