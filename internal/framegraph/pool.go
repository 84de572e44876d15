package framegraph

import (
	"image"
	"math/bits"
	"slices"

	"github.com/warren2d/warren/adaptor"
)

// Desc is what a target must be like.
type Desc struct {
	Size      image.Point
	Antialias bool
}

// Round returns the size class of a length: a power of two while that wastes little memory, then a
// multiple of 256. Things that move or grow then keep finding their texture in the pool.
func Round(length int) int {
	if length > 512 {
		return (length + 255) &^ 255
	}
	return 1 << bits.Len(uint(max(length, 16)-1))
}

// Allocator makes and ends textures.
type Allocator interface {
	CreateTexture(adaptor.TextureDesc) (adaptor.Texture, error)
	DestroyTexture(adaptor.Texture)
}

// Pool keeps temporary targets from frame to frame.
type Pool struct {
	Allocator Allocator
	targets   []target
}

type target struct {
	desc        Desc
	texture     adaptor.Texture
	taken, used bool // now, and since the last Trim
}

func (p *Pool) take(label string, desc Desc) (adaptor.Texture, error) {
	for i := range p.targets {
		t := &p.targets[i]
		if !t.taken && t.desc == desc {
			t.taken, t.used = true, true
			return t.texture, nil
		}
	}
	texture, err := p.Allocator.CreateTexture(adaptor.TextureDesc{
		Label: label, Width: desc.Size.X, Height: desc.Size.Y, Target: true, Antialias: desc.Antialias, Transient: true,
	})
	if err == nil {
		p.targets = append(p.targets, target{desc, texture, true, true})
	}
	return texture, err
}

func (p *Pool) give(texture adaptor.Texture) {
	for i := range p.targets {
		if p.targets[i].texture == texture {
			p.targets[i].taken = false
		}
	}
}

// Drop frees the targets of one kind that are not in use, as they will not be wanted again.
func (p *Pool) Drop(desc Desc) {
	p.free(func(t target) bool { return t.desc == desc && !t.taken })
}

func (p *Pool) free(unwanted func(target) bool) {
	p.targets = slices.DeleteFunc(p.targets, func(t target) bool {
		if !unwanted(t) {
			return false
		}
		p.Allocator.DestroyTexture(t.texture)
		return true
	})
}

// Trim frees the targets that were not used since the last Trim, or all of them.
func (p *Pool) Trim(all bool) {
	p.free(func(t target) bool { return all || !t.used })
	for i := range p.targets {
		p.targets[i].used = false
	}
}
