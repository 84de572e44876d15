package pixel

import (
	"iter"
	"strings"
)

// Set is a set of formats. RGBA8 is in every set, even the zero one.
type Set uint64

var _ [64 - len(specs)]struct{} // a Set has a bit for each format

// Select returns the formats that wanted accepts. An adaptor asks its driver about each.
func Select(wanted func(Spec) bool) Set {
	var s Set
	for f := range Formats() {
		if wanted(f.Spec()) {
			s = s.With(f)
		}
	}
	return s
}

// Formats yields every format.
func Formats() iter.Seq[Format] { return (^Set(0)).All() }

// With returns the set with one more format.
func (s Set) With(f Format) Set { return s | 1<<f }

// Has reports whether f is in the set.
func (s Set) Has(f Format) bool { return f == RGBA8 || f.Known() && s>>f&1 != 0 }

// All yields the formats in the set.
func (s Set) All() iter.Seq[Format] {
	return func(yield func(Format) bool) {
		for f := RGBA8; f.Known(); f++ {
			if s.Has(f) && !yield(f) {
				return
			}
		}
	}
}

// String lists the formats, those that differ only in block size or channels under one name.
func (s Set) String() string {
	var names []string
	for f := range s.All() {
		name, _, _ := strings.Cut(f.String(), " ")
		if len(names) == 0 || names[len(names)-1] != name {
			names = append(names, name)
		}
	}
	return strings.Join(names, ", ")
}
