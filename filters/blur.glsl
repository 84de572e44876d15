// Blurs along one line.
struct Params {
    vec4 weights[2]; // from the centre outwards
    vec2 stride;
    int reach;
};

vec4 shade(Fragment f) {
    vec4 sum = sampleTexture(f.uv) * params.weights[0].x;
    // This adds 0. Lavapipe 22 compiles a shader again for each draw, and leaks it, if a parameter alone bounds a loop.
    int reach = params.reach + int(f.color.a < 0.0);
    for (int i = 1; i <= reach; i++) {
        vec2 away = params.stride * float(i);
        sum += (sampleTexture(f.uv - away) + sampleTexture(f.uv + away)) * params.weights[i >> 2][i & 3];
    }
    return sum;
}
