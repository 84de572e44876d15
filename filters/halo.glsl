// Colours the alpha of a picture, and draws the node, which is the extra texture, over it.
struct Params {
    vec4 color;
    vec2 offset;
    float outer; // the strength behind the node
    float inner; // the strength over the node's rim
    float keep;  // 1 to show the node
    float cut;   // 1 to leave the halo out where the node is
    float solid; // 1 if the spread is as opaque as the node, so that only what it adds is halo
};

vec4 shade(Fragment f) {
    float spread = sampleTexture(f.uv - params.offset).a;
    vec4 node = sampleExtra0(f.uv);
    vec4 rim = params.color * clamp((1.0 - spread) * params.inner, 0.0, 1.0);
    float strength = clamp(spread * params.outer, 0.0, 1.0);
    float behind = mix(strength * (1.0 - node.a * params.cut), max(strength - node.a, 0.0), params.solid);
    return rim * node.a + node * params.keep * (1.0 - rim.a) + params.color * behind;
}
