// What follows batch.glsl for quads that have no records, with QUADS defined. The shader's place function puts
// each where it belongs, from its number and from readData, and sets the attributes that shade gets.
void warren_sendAttributes();

#ifdef VERTEX
vec4 readData(int i) { return uintBitsToFloat(warren_fetch(int(warren_table[WARREN_DATA_AT].z) + i)); }

void warren_quads_vertexStage() {
    int number = (gl_VertexID >> WARREN_CORNER_BITS) / 2 - 1; // the indices are those of every second record
    vec2 corner = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1);
    warren_uv = corner;
    warren_untrimmed = place(Vertex(vec2(number, 0.0), corner, corner, warren_time()));
    warren_sendAttributes();
    vec2 p = warren_untrimmed - warren_offset.zw;
    p = warren_matrix.xy * p.x + warren_matrix.zw * p.y + warren_offset.xy;
    gl_Position = vec4(p * warren_target.xy - 1.0, 0.0, 1.0);
    gl_PointSize = 1.0;
}
#endif

#ifdef FRAGMENT
vec4 warren_quads_fragmentStage() {
    warren_receiveAttributes();
    vec2 position = (gl_FragCoord.xy - warren_offset.xy) / warren_matrix.xw + warren_offset.zw;
    return shade(Fragment(warren_uv, vec4(1.0), position, vec2(0.0), warren_uv, position, warren_time()));
}
#endif
