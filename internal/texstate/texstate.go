// Package texstate is the side of package texture that only renderers need: the pixels of a source,
// what changed in them, and which textures were replaced.
//
// texture.Source and texture.Texture embed the types of the same names here. Those export nothing,
// so a game sees nothing of them, and the functions of this package reach them.
package texstate

import "sync/atomic"

// Source is the part of a texture.Source that holds its pixels.
type Source struct{ store Store }

func (s *Source) pixelStore() *Store { return &s.store }

// Of returns the pixels of a *texture.Source.
func Of(source interface{ pixelStore() *Store }) *Store { return source.pixelStore() }

// Texture is the part of a texture.Texture that identifies it.
type Texture struct{ id, version uint32 }

type identified interface{ identity() *Texture }

func (t *Texture) identity() *Texture { return t }

var lastTexture atomic.Uint32

// NewTexture returns an identity of its own.
func NewTexture() Texture { return Texture{id: lastTexture.Add(1)} }

// ID returns a number for hashing a *texture.Texture. Those made one after another have consecutive IDs.
func ID(t identified) uint32 { return t.identity().id }

// Version counts the times that a *texture.Texture was replaced.
func Version(t identified) uint32 { return t.identity().version }

// Replaced has the ID of the texture of each call to Replace, in all of the process.
var Replaced Journal

// Reshaped is Replaced for those calls that changed the size or the trim.
var Reshaped Journal

// NoteReplaced records that a texture now shows something else.
func NoteReplaced(t identified) {
	t.identity().version++
	Replaced.Add(ID(t))
}
