package shadercode

// Features select a build of shaders/batch.glsl. To add one, add a field and a line to each function here.
type Features struct {
	Rich     bool // flashes, distance fields, straight alpha, mipmaps and tiling
	Indirect bool // transforms, playbacks and positions that records refer to
	User     bool // a shade function gives the colour
	Place    bool // a place function moves the vertices
}

// Macros returns the macros that batch.glsl tests with #ifdef.
func (f Features) Macros() (names []string) {
	add := func(name string, on bool) {
		if on {
			names = append(names, name)
		}
	}
	add("RICH", f.Rich)
	add("INDIRECT", f.Indirect)
	add("USER", f.User)
	add("PLACE", f.Place)
	return names
}

// AllFeatures lists every build that a renderer may ask for.
func AllFeatures() []Features {
	return []Features{
		{},
		{Rich: true},
		{Indirect: true},
		{Rich: true, Indirect: true},
		{Rich: true, Indirect: true, User: true},
		{Rich: true, Indirect: true, User: true, Place: true},
	}
}

// Batch is one build of the batch program in WGSL, without its entry points and bindings.
type Batch struct {
	Features Features
	WGSL     string
	Varyings []Varying
}

// Varying is a variable that the vertex stage writes and the fragment stage reads.
type Varying struct {
	Name string
	Type string // in WGSL
	Flat bool
}
