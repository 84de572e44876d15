package main

import (
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/input"
	"github.com/warren2d/warren/motion"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/text/bitmap"
)

const (
	pocketW, pocketH = 104, 20
	listH            = 5*pocketH + pocketH/2 // half a row shows that there is more
	lanternX         = pocketW + 66
)

// bag is the inventory: a list that scrolls, and a lantern to drop things into.
type bag struct {
	scene.Container
	game    *game
	list    *scene.Container
	pockets map[*item]*pocket
	thumb   *scene.Sprite // of the scroll bar
	scroll  float32

	lantern *scene.NineSliceSprite
	flame   *scene.Sprite
	about   *bitmap.Text
	carried *scene.Sprite // follows the pointer in a drag
}

// pocket is one row of the list. It is labelled with its item's id.
type pocket struct {
	scene.Container
	item *item
	face *scene.NineSliceSprite
}

func (g *game) showBag() {
	s := g.open("bag")
	g.world.SetPaused(true)
	b := &bag{game: g, pockets: map[*item]*pocket{}}
	b.addList()
	b.addLantern()
	b.choose(g.world.chosen)
	b.carried = scene.NewSprite(nil)
	s.AddChild(g.window("Bag", b, g.showPlay), b.carried)
	s.tick = func(float32) { b.tick() }
}

func (b *bag) addList() {
	b.list = scene.NewContainer()
	for _, it := range b.game.world.bag {
		b.pockets[it] = b.newPocket(it)
		b.list.AddChild(b.pockets[it])
	}
	b.arrange()
	opening := scene.NewGraphics().Rect(0, 0, pocketW, listH).FillRGB(cream, 1)
	view := scene.NewContainer(b.list, opening)
	view.SetMask(opening)
	b.On(scene.Wheel, func(e *scene.Event) { b.scrollTo(b.scroll + e.Delta.Y()*pocketH) })

	b.thumb = block(amber, 3, listH*min(listH/b.length(), 1))
	bar := at(pocketW+3, 0, scene.NewContainer(block(ink, 3, listH), b.thumb))
	bar.SetLabel("scroll bar")
	bar.SetVisible(b.length() > listH)
	bar.SetHitArea(geom.R(-3, 0, 12, listH))
	bar.On(scene.Drag, func(e *scene.Event) { b.scrollTo(b.scroll + e.Delta.Y()*b.length()/listH) })
	b.AddChild(view, bar)
}

func (b *bag) newPocket(it *item) *pocket {
	art := b.game.art
	p := &pocket{item: it, face: art.box("button", pocketW, pocketH-1)}
	p.SetLabel(it.id)
	p.AddChild(p.face, at(12, 9, art.sprite(it.id)), at(23, 3, art.label(it.name, cream, flushLeft)))
	p.SetCursor(input.CursorPointer)

	// A finger that sets off up or down scrolls the list. Any other drag carries the item.
	var start mgl32.Vec2
	p.On(scene.PointerDown, func(e *scene.Event) {
		start = e.Global
		b.choose(it)
	})
	p.On(scene.DragStart, func(e *scene.Event) {
		way := e.Global.Sub(start)
		if !e.Touch || mgl32.Abs(way.X()) > mgl32.Abs(way.Y()) {
			b.carry(it)
		}
	})
	p.On(scene.Drag, func(e *scene.Event) {
		b.carried.SetPosition(e.Global.Elem())
		if !b.carrying() {
			b.scrollTo(b.scroll - e.Delta.Y())
		}
	})
	p.On(scene.DragEnd, func(*scene.Event) { b.carry(nil) })
	b.onDrop(p, func(dropped *item) { b.move(dropped, it) })
	return p
}

func (b *bag) addLantern() {
	art := b.game.art
	b.lantern = at(lanternX-20, 14, art.box("well", 40, 40))
	b.lantern.SetLabel("lantern")
	b.onDrop(b.lantern, b.burn)
	b.lantern.On(scene.DragEnter, func(*scene.Event) { b.lantern.SetTexture(art.Texture("well-lit")) })
	b.lantern.On(scene.DragLeave, func(*scene.Event) { b.lantern.SetTexture(art.Texture("well")) })
	onClick(b.lantern, func() { b.burn(b.game.world.chosen) })

	b.flame = at(20, 20, art.sprite(b.game.world.flame.id))
	b.flame.SetScale(2, 2)
	b.lantern.AddChild(b.flame)
	b.about = at(lanternX-50, 60, art.paragraph(104))
	b.AddChild(at(lanternX, 0, art.label("In the lantern", slate, centred)), b.lantern,
		at(lanternX-56, 58, art.box("well", 114, listH-58)), b.about)
}

func (b *bag) onDrop(target scene.Node, take func(*item)) {
	target.Base().On(scene.Drop, func(e *scene.Event) {
		if p, ok := e.Dragged.(*pocket); ok && b.carrying() {
			take(p.item)
		}
	})
}

func (b *bag) carrying() bool { return b.carried.Texture() != nil }

// carry puts an item under the pointer, or nothing.
func (b *bag) carry(it *item) {
	b.carried.SetTexture(nil)
	b.lantern.SetTexture(b.game.art.Texture("well"))
	if it != nil {
		b.carried.SetTexture(b.game.art.Texture(it.id))
		b.carried.SetAnchor(0.5, 0.5)
		b.carried.SetScale(2, 2)
	}
}

func (b *bag) tick() {
	g, w := b.game, b.game.world
	index := slices.Index(w.bag, w.chosen)
	next := g.moveChoice(index, len(w.bag))
	switch {
	case next != index:
		b.choose(w.bag[next])
	case g.menus.JustPressed("confirm"):
		b.burn(w.chosen)
	case g.menus.JustPressed("back"), g.actions.JustPressed("bag"):
		g.showPlay()
	}
}

// choose marks an item, describes it, and scrolls it into view.
func (b *bag) choose(it *item) {
	art, w := b.game.art, b.game.world
	b.pockets[w.chosen].face.SetTexture(art.Texture("button"))
	b.pockets[it].face.SetTexture(art.Texture("button-lit"))
	w.chosen = it
	about := it.about
	if it.light != 0 && it != w.flame {
		about += " [b]Put it in the lantern.[/b]"
	}
	art.write(b.about, about)
	top := b.pockets[it].Y()
	b.scrollTo(mgl32.Clamp(b.scroll, top+pocketH-listH, top))
}

// burn puts an item in the lantern, if it gives light.
func (b *bag) burn(it *item) {
	if it.light == 0 {
		b.game.art.write(b.about, "That gives no light.")
		return
	}
	b.game.world.setFlame(it)
	b.choose(it)
	b.flame.SetTexture(b.game.art.Texture(it.id))
	b.flame.SetScale(3, 3)
	motion.Play(b.flame, motion.ScaleTo(2, 2, 200*time.Millisecond))
}

// move gives an item the place of another, which makes way.
func (b *bag) move(it, onto *item) {
	w := b.game.world
	from, to := slices.Index(w.bag, it), slices.Index(w.bag, onto)
	w.bag = slices.Insert(slices.Delete(w.bag, from, from+1), to, it)
	b.arrange()
}

func (b *bag) arrange() {
	for i, it := range b.game.world.bag {
		b.pockets[it].SetY(float32(i * pocketH))
	}
}

func (b *bag) length() float32 { return float32(len(b.pockets) * pocketH) }

func (b *bag) scrollTo(y float32) {
	b.scroll = mgl32.Clamp(y, 0, max(b.length()-listH, 0))
	b.list.SetY(-b.scroll)
	b.thumb.SetY(b.scroll / b.length() * listH)
}
