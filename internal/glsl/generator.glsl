// What surrounds a generator's source, which takes the place of the line of dashes. It turns a record that
// stands for a generated quad into an ordinary one, and leaves any other. internal/gpulayout/generated.go has the layout.
struct Seed { int index; uvec2 clock; };
struct Quad { mat2 axes; vec2 position; vec4 rect; vec4 color; int texture; };

int warren_firstRow;
uvec4 table(int row) { return warren_stored(warren_firstRow + row); }
//-----
WarrenRecord warren_make(WarrenRequest request) {
    WarrenRecord blank = WarrenRecord(uvec4(0u), uvec4(0u));
    uvec4 links = warren_stored(2 * request.record);
    uvec4 rest = warren_stored(2 * request.record + 1);
    if ((rest.w & WARREN_GENERATED) != WARREN_GENERATED) {
        return WarrenRecord(links, rest);
    }
    int header = 2 * (request.record - int(links.y));
    warren_firstRow = header + 2;
    Quad quad = generate(Seed(int(links.x), request.clock));
    if (uint(quad.texture) >= links.w) {
        return blank;
    }
    uvec4 paint = warren_stored(2 * (request.record - int(links.z) + quad.texture) + 1);
    vec4 linear = uintBitsToFloat(warren_stored(header));
    uvec4 node = warren_stored(header + 1);

    mat2 toSpace = mat2(linear.xy, linear.zw);
    mat2 axes = toSpace * quad.axes;
    vec2 origin = toSpace * quad.position + uintBitsToFloat(node.xy);
    vec4 edges = vec4(axes[0] * quad.rect.z, axes[1] * quad.rect.w);
    vec2 corner = origin + axes * quad.rect.xy;
    const uvec4 channels = uvec4(0u, 8u, 16u, 24u);
    uvec4 color = uvec4(clamp(quad.color, 0.0, 1.0) * vec4((uvec4(node.z) >> channels) & 255u) + 0.5) << channels;
    bool finite = all(lessThan(abs(edges), vec4(1e30))) && all(lessThan(abs(corner), vec2(1e30)));
    if (paint.x != rest.x || !finite || edges.x * edges.w == edges.y * edges.z) {
        return blank;
    }
    uint word = paint.w | WARREN_WHOLE;
    if ((word & WARREN_ROUNDED) != 0u && edges.yz == vec2(0.0)) {
        edges.yz = origin * uintBitsToFloat(127u - WARREN_ORIGIN_EXPONENT << 23u);
        word |= WARREN_HAS_ORIGIN;
    }
    return WarrenRecord(floatBitsToUint(edges), uvec4(floatBitsToUint(corner), color.r | color.g | color.b | color.a, word));
}
