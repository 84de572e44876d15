// Rings of water that reveal the extra texture.
#define TAU 6.2831853
const int RINGS = 3;
const vec2 drops[RINGS] = vec2[](vec2(0.3, 0.3), vec2(0.7, 0.4), vec2(0.5, 0.8));

mat2 turn(float angle) { return mat2(cos(angle), sin(angle), -sin(angle), cos(angle)); }

void disturb(inout vec2 uv, vec2 drop, out float near) {
    vec2 away = uv - drop;
    near = smoothstep(0.4, 0.0, length(away));
    uv += normalize(away) * turn(atan(away.y, away.x)) * sin(length(away) * 4.0 * TAU) * near * 0.02;
}

vec4 shade(Fragment f) {
    float shown = 0.0, near;
    for (int i = 0; i < drops.length(); i++) {
        disturb(f.uv, drops[i], near);
        shown = max(shown, near);
    }
    vec4 color = sampleTexture(f.uv);
    if (shown > 0.0) color.bgr = mix(color.bgr, sampleExtra0(f.uv).bgr, shown);
    return color;
}
