package edittest

import (
	"flag"
	"regexp"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/scene"
)

var rounds = flag.Uint64("rounds", 2, "how many scenes TestEachEditAlone tries each edit on")

// trial is a small scene in which an edit shows, and that edit.
type trial struct {
	name  string
	build func(*Scene) *entry
	edit  func(*Scene, *entry)
}

func trials() []trial {
	var all []trial
	for _, k := range kinds {
		for _, edit := range k.edits {
			build := func(s *Scene) *entry { return s.buildAround(k) }
			all = append(all, trial{edit.name, build, func(s *Scene, e *entry) { s.editAs(e, edit) }})
		}
	}
	for _, edit := range pointerEdits {
		all = append(all, trial{edit.name, (*Scene).buildFamily, func(s *Scene, e *entry) { s.editAs(e, edit) }})
	}
	for _, edit := range slices.Concat(lookEdits, treeEdits, effectEdits) {
		all = append(all, trial{edit.name, (*Scene).buildFamily, func(s *Scene, e *entry) { s.editNodeAs(e, edit) }})
	}
	for _, edit := range sharedEdits {
		all = append(all, trial{edit.name, (*Scene).buildGallery, func(s *Scene, _ *entry) { s.editSharedAs(edit) }})
	}
	for _, edit := range screenEdits {
		all = append(all, trial{edit.name, (*Scene).buildGallery, func(s *Scene, _ *entry) { s.editScreenAs(edit) }})
	}
	return all
}

var middle = mgl32.Vec2{size / 2, size / 2}

// buildAround puts a node in view between two sprites, in whose batch it may be.
func (s *Scene) buildAround(k *kind) *entry {
	parent := s.add(containerKind, s.root(), middle)
	s.add(spriteKind, parent, s.within(30))
	e := s.add(k, parent, s.within(8))
	s.add(spriteKind, parent, s.within(30))
	if k == cameraKind {
		s.onPair(e, s.add(spriteKind, s.root(), s.within(8)), "SetWorld, to", func(t turn) {
			t.other.wasWorld = true
			t.node.node.(*scene.Camera).SetWorld(t.other.node)
		})
	}
	return e
}

// buildFamily returns a node with siblings and children, one of which a layer draws, in a scene with a camera.
func (s *Scene) buildFamily() *entry {
	e := s.buildAround(oneOf(s.dice, containerKind, spriteKind))
	s.add(spriteKind, e, s.within(8))
	s.add(s.leaf(), e, s.within(8))
	bar := s.add(spriteKind, e, s.within(8))
	s.onPair(bar, s.add(layerKind, s.root(), middle), "join", attach)
	s.add(cameraKind, s.root(), middle)
	return e
}

// buildGallery shows everything that nodes share.
func (s *Scene) buildGallery() *entry {
	count := 0
	show := func(k *kind, name string, play func(turn)) {
		s.on(s.add(k, s.root(), mgl32.Vec2{float32(count%8)*11.3 + 2.2, float32(count/8)*12.4 + 2.2}), name, play)
		count++
	}
	all := s.world.shared
	for i := range all.textures {
		show(spriteKind, "show a texture", func(t turn) {
			t.editContent(func(d dice, n scene.Node) { n.(*scene.Sprite).SetTexture(d.shared.textures[i]) })
		})
	}
	for i := range all.shaders {
		show(spriteKind, "show a shader", func(t turn) { t.node.base().SetShader(t.world.shared.shaders[i]) })
	}
	for i := range all.filters {
		show(spriteKind, "show a filter", func(t turn) { t.node.base().SetFilters(t.world.shared.filters[i]) })
	}
	for _, k := range kinds {
		for _, edit := range k.edits {
			if edit.name == "mesh.SetGeometry, shared" || edit.name == "graphics.SetContext, shared" {
				for range 3 {
					show(k, edit.name, func(t turn) { t.editContent(edit.apply) })
				}
			}
		}
	}
	return nil
}

// An edit that is the only one in its frame, of a node in plain view, cannot lean on the marks of another.
func TestEachEditAlone(t *testing.T) {
	all := newReferences(t)
	var rigs []*rig
	for _, backend := range []string{"gl", "gpu"} {
		rigs = append(rigs, newRig(t, setup{edited: backend, fresh: "gl", workers: 2, slots: 4}, all))
	}
	for i, trial := range trials() {
		t.Run(trial.name, func(t *testing.T) {
			for round := range *rounds {
				s, r := New(config(uint64(i)*1000+round)), rigs[round%2]
				r.start = r.now
				if found := catch(func() *fault { return r.try(s, trial) }); found != nil {
					t.Fatalf("on %s: %s", r.setup.edited, r.explain(t, s.script, found))
				}
				isTheEdit := func(st step) bool { return st.name == trial.name }
				if !slices.ContainsFunc(s.script, isTheEdit) {
					t.Error("the edit was not played")
				}
				s.world.shared.destroy()
			}
		})
	}
}

var needsLight = regexp.MustCompile(`light|occluder|Map|Unlit`)

// try makes the edit twice, as the second may undo the first, and then lets time pass.
func (r *rig) try(s *Scene, trial trial) *fault {
	var e *entry
	frames := []func(){
		func() {
			lit := needsLight.MatchString(trial.name)
			if lit {
				s.lightRoot()
			}
			s.buildViews()
			e = trial.build(s)
			if lit {
				s.addLights()
			}
		},
		func() { trial.edit(s, e) },
		func() { trial.edit(s, e) },
		s.advance,
	}
	for i, edit := range frames {
		edit()
		s.endFrame()
		if found := r.frame(s.world, i > 0, i == len(frames)-1); found != nil {
			return found
		}
	}
	return nil
}
