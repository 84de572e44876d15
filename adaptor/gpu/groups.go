package gpu

import (
	"encoding/binary"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/internal/wgpu"
)

// maxGroups bounds the cache. A frame with more different sets of textures still draws, slowly.
const maxGroups = 16384

// bindingKeyBytes is a binding's share of a key: its texture's handle, then its sampler's index.
const bindingKeyBytes = 5

// groupCache keeps a bind group for each list of bindings that has been drawn with.
type groupCache struct {
	byKey     map[string]*group
	byTexture []map[*group]struct{}
	now       int // counts submits

	key     []byte
	entries []wgpu.Entry
}

type group struct {
	handle wgpu.BindGroup
	key    string
	usedAt int
}

// textureGroup returns the bind group for a draw's textures.
func (a *Adaptor) textureGroup(bindings []adaptor.Binding) (wgpu.BindGroup, error) {
	d, c := a.device, &a.groups
	c.key = c.key[:0]
	for _, b := range bindings {
		c.key = append(binary.LittleEndian.AppendUint32(c.key, uint32(b.Texture)), samplerIndex(b.Sampler))
	}
	g := c.byKey[string(c.key)]
	if g != nil {
		g.usedAt = c.now
		return g.handle, nil
	}

	layouts, err := a.layouts.forSlots(d, len(bindings))
	if err != nil {
		return 0, err
	}
	c.entries = c.entries[:0]
	for _, b := range bindings {
		c.entries = append(c.entries, wgpu.Entry{View: a.textures[b.Texture].view}, wgpu.Entry{Sampler: a.layouts.samplers[samplerIndex(b.Sampler)]})
	}
	handle, err := d.CreateBindGroup(layouts.textures, c.entries...)
	if err == nil {
		c.add(d, &group{handle, string(c.key), c.now})
	}
	return handle, err
}

// textures visits the texture of each binding.
func (g *group) textures(yield func(adaptor.Texture) bool) {
	for key := g.key; key != ""; key = key[bindingKeyBytes:] {
		if !yield(adaptor.Texture(binary.LittleEndian.Uint32([]byte(key[:4])))) {
			return
		}
	}
}

func (c *groupCache) add(d *wgpu.Device, g *group) {
	if len(c.byKey) >= maxGroups {
		c.makeRoom(d)
	}
	if c.byKey == nil {
		c.byKey = map[string]*group{}
	}
	c.byKey[g.key] = g
	for t := range g.textures {
		users := at(&c.byTexture, t)
		if *users == nil {
			*users = map[*group]struct{}{}
		}
		(*users)[g] = struct{}{}
	}
}

// makeRoom drops the groups that were not used lately, and at least an eighth of all.
func (c *groupCache) makeRoom(d *wgpu.Device) {
	const lately = 4
	for _, g := range c.byKey {
		if c.now-g.usedAt > lately {
			c.remove(d, g)
		}
	}
	for _, g := range c.byKey {
		if len(c.byKey) <= maxGroups-maxGroups/8 {
			break
		}
		c.remove(d, g)
	}
}

func (c *groupCache) remove(d *wgpu.Device, g *group) {
	delete(c.byKey, g.key)
	for t := range g.textures {
		delete(c.byTexture[t], g)
	}
	wgpu.Release(d, &g.handle)
}

// forget drops the groups that hold a texture.
func (c *groupCache) forget(d *wgpu.Device, t adaptor.Texture) {
	users := at(&c.byTexture, t)
	for g := range *users {
		c.remove(d, g)
	}
	*users = nil
}

func (c *groupCache) clear(d *wgpu.Device) {
	for _, g := range c.byKey {
		c.remove(d, g)
	}
}
