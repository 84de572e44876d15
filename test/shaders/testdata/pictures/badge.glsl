// A disc with a smooth rim, cut out of a sheared quad.
vec2 place(Vertex v) { return v.position + vec2(8.0 * v.uv.y, 0.0); }

vec4 shade(Fragment f) {
    float radius = length(f.uv - 0.5);
    if (radius > 0.48) discard;
    float rim = clamp((0.4 - radius) / fwidth(radius), 0.0, 1.0);
    return mix(vec4(mod(f.position.yx - 32.0, 16.0) / 16.0, 0.0, 1.0), sampleTexture(f.uv) * sampleExtra0(f.uv.yx), rim);
}
