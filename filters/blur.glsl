// Blurs along one line.
struct Params {
    vec4 weights[2]; // from the centre outwards
    vec2 stride;
    int reach;
};

vec4 shade(Fragment f) {
    vec4 sum = sampleTexture(f.uv) * params.weights[0].x;
    for (int i = 1; i <= params.reach; i++) {
        vec2 away = params.stride * float(i);
        sum += (sampleTexture(f.uv - away) + sampleTexture(f.uv + away)) * params.weights[i >> 2][i & 3];
    }
    return sum;
}
