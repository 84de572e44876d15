// What the batch program gives to a shader. batch.glsl defines the functions. A shader may reuse any of
// these names for something of its own. Only shade can call a function whose name starts with sample.
struct Vertex { vec2 position; vec2 uv; vec2 untrimmed; float time; };
struct Fragment { vec2 uv; vec4 color; vec2 position; vec2 texel; vec2 untrimmed; vec2 world; float time; };

vec4 sampleTexture(vec2 uv);
vec4 sampleExtra0(vec2 uv);
vec4 sampleExtra1(vec2 uv);
vec4 sampleExtra2(vec2 uv);
vec4 sampleExtra3(vec2 uv);
vec4 readData(int i); // for the quads of package lightpass; elsewhere it is 0
