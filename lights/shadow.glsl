// One quad for each edge near each light. It adds the share of the light that the edge hides to the light's tile.
// That is worked out exactly, so a shadow is sharp where it starts and needs no bias. frame.go lays the data out.
struct Attributes {
    vec4 edge;    // its ends; the occluder lies to the right of the way from the first
    vec4 source;  // xy: the light, or the way to it; z: its radius; w: the length of a directional light's shadows, or 0
    vec4 box;     // the pixels that the tile holds
    vec4 tile;    // xy: its offset; z: the pixels in a texel; w: how far light gets into the occluder, or -1 for all the way
    vec4 channel; // times the occluder's opacity
    float outside; // how far the light is on the edge's outer side
};

const int clusterEdges = 8;
const vec2 nowhere = vec2(-1.0);

float cross2(vec2 a, vec2 b) { return a.x * b.y - a.y * b.x; }

// How steeply the rim of a shadow leaves the axis, past a point that is given along and across that.
float slope(vec2 p) {
    float radius = attributes.source.z;
    return attributes.source.w > 0.0 ? radius / attributes.source.w : max((p.y + radius) / (p.x - radius), 0.0);
}

// A corner of a quad that holds all of the edge's shadow in the box, up to some way behind the edge.
vec2 cornerOf(vec2 corner, float behind) {
    vec4 box = attributes.box;
    bool directional = attributes.source.w > 0.0;
    vec2 origin = directional ? attributes.edge.xy : attributes.source.xy;
    vec2 a = attributes.edge.xy - origin, b = attributes.edge.zw - origin;
    vec2 axis = directional ? -attributes.source.xy : a / max(length(a), 1e-6) + b / max(length(b), 1e-6);
    bool wide = !directional && length(axis) < 1.0;
    axis /= max(length(axis), 1e-6);
    mat2 toPixels = mat2(axis, -axis.y, axis.x);
    a = a * toPixels;
    b = b * toPixels;
    float margin = 2.0 * attributes.tile.z;
    float near = min(a.x, b.x) - margin;
    if (wide || !directional && near < 2.0 * attributes.source.z) {
        return mix(box.xy, box.zw, corner);
    }
    float far = min(dot(mix(box.xy, box.zw, step(0.0, axis)) - origin, axis), max(a.x, b.x) + behind + margin);
    vec2 up = vec2(slope(a), slope(b)), down = vec2(slope(vec2(a.x, -a.y)), slope(vec2(b.x, -b.y)));
    vec2 run = max(far - vec2(a.x, b.x), 0.0), across = vec2(a.y, b.y);
    vec2 high = across + up * run, low = across - down * run;
    margin *= 1.0 + max(max(up.x, up.y), max(down.x, down.y));
    vec4 sides = vec4(min(a.y, b.y), max(a.y, b.y), min(low.x, low.y), max(high.x, high.y)) + vec2(-margin, margin).xyxy;

    vec2 p0 = toPixels * vec2(near, sides.x), p1 = toPixels * vec2(near, sides.y);
    vec2 p2 = toPixels * vec2(far, sides.z), p3 = toPixels * vec2(far, sides.w);
    vec2 least = max(origin + min(min(p0, p1), min(p2, p3)), box.xy), most = min(origin + max(max(p0, p1), max(p2, p3)), box.zw);
    if (far <= near || least.x >= most.x || least.y >= most.y) {
        return nowhere;
    }
    // Nothing clips a quad to its tile, so one that lies mostly outside gives way to its bounds.
    if ((most.x - least.x) * (most.y - least.y) < 0.5 * (far - near) * (sides.y - sides.x + sides.w - sides.z)) {
        return mix(least, most, corner);
    }
    return origin + mix(mix(p0, p1, corner.x), mix(p2, p3, corner.x), corner.y);
}

vec2 place(Vertex v) {
    vec4 frame = readData(1);
    int number = int(v.position.x);
    vec4 pairs = readData(int(frame.z) + number / (2 * clusterEdges));
    vec2 pair = number / clusterEdges % 2 == 0 ? pairs.xy : pairs.zw;
    int edgeAt = int(pair.x) + 2 * (number % clusterEdges), light = int(pair.y);
    vec4 edge = readData(edgeAt), occluder = readData(edgeAt + 1);
    vec4 shape = readData(light + 4), tile = readData(light + 5);
    vec2 source = readData(light + 2).xy;
    float depth = tile.w == occluder.z || tile.w < 0.0 ? -1.0 : occluder.y; // a light inside an occluder fills it

    vec2 along = edge.zw - edge.xy;
    vec2 toLight = shape.w > 0.0 ? source * shape.w : source - edge.xy;
    float outside = cross2(toLight, along) / max(length(along), 1e-6);
    bool entered = outside > -shape.z && depth >= 0.0, left = outside < shape.z && depth != 0.0;
    if (along == vec2(0.0) || !entered && !left) {
        return nowhere;
    }
    attributes.edge = edge;
    attributes.source = vec4(source, shape.zw);
    attributes.box = readData(light) + vec4(-1.0, -1.0, 1.0, 1.0) * frame.x;
    attributes.tile = vec4(tile.xy, frame.x, depth);
    attributes.channel = vec4(equal(vec4(tile.z), vec4(1.0, 2.0, 3.0, 4.0))) * occluder.x;
    attributes.outside = outside;
    float behind = shape.w > 0.0 ? shape.w : 1e20;
    return cornerOf(v.uv, entered || depth < 0.0 ? behind : min(behind, depth)) / frame.x + tile.xy;
}

// The share of the light that lies to one side of a point, given across and along the way from the pixel to the light.
// The light is never narrower than a texel is at the pixel, which smooths a hard shadow's rim.
float share(vec2 p, float distance) {
    float along = p.y / distance;
    float texel = 0.75 * attributes.tile.z * (attributes.source.w > 0.0 ? 1.0 : 1.0 - along);
    float u = clamp(p.x / max(max(attributes.source.z * along, texel), 1e-4), -1.0, 1.0);
    return 0.25 * u * (3.0 - u * u);
}

// Moves an end of an edge to between the pixel and the light.
vec2 clipped(vec2 p, vec2 other, float distance) {
    float y = clamp(p.y, 0.0, distance);
    return y == p.y ? p : vec2(mix(p.x, other.x, (y - p.y) / (other.y - p.y)), y);
}

vec4 shade(Fragment f) {
    vec2 p = (f.position - attributes.tile.xy) * attributes.tile.z;
    if (p != clamp(p, attributes.box.xy, attributes.box.zw)) {
        return vec4(0.0);
    }
    p += vec2(1.0 / 61.0, 1.0 / 157.0); // off the edges that run through pixels' centres
    bool directional = attributes.source.w > 0.0;
    vec2 way = directional ? attributes.source.xy * attributes.source.w : attributes.source.xy - p;
    float distance = max(length(way), 1e-3);
    way /= distance;
    mat2 frame = mat2(way.y, -way.x, way);
    vec2 from = (attributes.edge.xy - p) * frame, to = (attributes.edge.zw - p) * frame;
    float side = sign(cross2(to, from)); // 1 outside the occluder
    if (max(from.y, to.y) <= 0.0 || min(from.y, to.y) >= distance || side * attributes.outside >= attributes.source.z) {
        return vec4(0.0);
    }
    vec2 a = clipped(from, to, distance), b = clipped(to, from, distance);
    float hidden = max(side * (share(b, distance) - share(a, distance)), 0.0);

    // The edges through which light enters darken little by little, and those through which it leaves make up the rest.
    float behind = mix(a.y, b.y, a.x == b.x ? 0.5 : clamp(a.x / (a.x - b.x), 0.0, 1.0));
    float depth = attributes.tile.w;
    float absorbed = depth < 0.0 ? 0.0 : smoothstep(0.0, 1.0, (behind + 1e-3) / max(depth, 1e-3));
    hidden *= side > 0.0 ? 1.0 - absorbed : absorbed;
    hidden *= directional ? 1.0 - smoothstep(0.5, 1.0, behind / distance) : 1.0;
    return attributes.channel * hidden;
}
