// One quad a light, added into the light picture. frame.go lays the data out.
struct Attributes {
    vec4 disc;   // xy: the pixel in the light's space, where its radius is 1; z: half its cone; w: the cone's soft edge
    vec4 source; // xyz: the way from the pixel to the light; w: its falloff
    vec4 color;  // w: 1 if there are normals
    vec4 at;     // the pixel in the normals, and in the shadows
    vec4 channel; // of the shadows, or 0
};

vec2 place(Vertex v) {
    vec4 sizes = readData(0), frame = readData(1);
    int at = 2 + 6 * int(v.position.x);
    vec4 box = readData(at), toDisc = readData(at + 1), source = readData(at + 2);
    vec4 color = readData(at + 3), shape = readData(at + 4), tile = readData(at + 5);
    vec2 p = mix(box.xy, box.zw, v.uv);
    bool directional = shape.w > 0.0;
    attributes.disc = vec4(mat2(toDisc.xy, toDisc.zw) * (p - source.xy), shape.xy);
    attributes.source = vec4(directional ? source.xy : source.xy - p, source.zw);
    attributes.color = vec4(color.rgb, frame.y);
    attributes.at = vec4(p / sizes.xy, (p / frame.x + tile.xy) / sizes.zw);
    attributes.channel = vec4(equal(vec4(tile.z), vec4(1.0, 2.0, 3.0, 4.0)));
    return p;
}

// How much more or less light a slope gets than a flat surface does, so that art with no map looks the same at any height.
float relief() {
    vec4 stored = sampleExtra0(attributes.at.xy);
    if (attributes.color.w < 0.5 || stored.a == 0.0) {
        return 1.0;
    }
    vec3 n = stored.rgb / stored.a * 255.0 - 128.0;
    vec3 l = attributes.source.xyz / max(length(attributes.source.xyz), 1e-6);
    return max(1.0 + 1.5 * (dot(n, l) / max(length(n), 1.0) - l.z), 0.0);
}

vec4 shade(Fragment f) {
    vec2 p = attributes.disc.xy;
    float fromAxis = p == vec2(0.0) ? 0.0 : abs(atan(p.y, p.x));
    // The angle that a pixel spans. The derivatives of p, unlike those of the angle, are the same in every pixel.
    vec2 across = vec2(-p.y, p.x) / max(dot(p, p), 1e-12);
    float edge = max(attributes.disc.w, min(abs(dot(across, dFdx(p))) + abs(dot(across, dFdy(p))), 3.0) + 1e-5);
    float amount = smoothstep(0.0, 1.0, (attributes.disc.z - fromAxis) / edge);
    float within = 1.0 - dot(p, p);
    amount *= within > 0.0 ? pow(within, attributes.source.w) : 0.0;
    // The shadows of an outline's edges add up to all but their rounding.
    amount *= max(1.0 - dot(sampleExtra1(attributes.at.zw), attributes.channel) * (255.0 / 252.0), 0.0);
    // The colour is given as a logarithm of lightpass.Remainder.
    return vec4(1.0 - exp2(attributes.color.rgb * (amount * relief())), 0.0);
}
