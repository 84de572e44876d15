package main

import (
	"strconv"

	"github.com/warren2d/warren/input"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/text/bitmap"
)

const (
	margin, gap               = 6, 3
	statusWidth, statusHeight = 168, 29
	tallyWidth, clockWidth    = 66, 68
	blastSide, chargeHeight   = 34, 7
	bannerTime                = 2

	keyboardHint = "WASD OR MOUSE TO WALK\nSPACE TO BLAST"
	touchHint    = "HOLD TO WALK THERE\nTAP THE STAR TO BLAST"
)

// hud shows the score over the world. It is laid out in pixels of the art.
type hud struct {
	scene.Container
	shade, wound         *scene.Sprite // darken the edges, and redden them after a bite
	health, gems         *bar
	level, clock, kills  *bitmap.Text
	banner, hint         *bitmap.Text
	gauges               *scene.Container // all that a menu could cover
	tally                *scene.Container
	levelBox             *scene.Container
	status, pause, blast *scene.NineSliceSprite
	charge               *bar
	star                 *scene.Sprite

	cramped    bool // a menu would cover some of the gauges
	shownLevel int
	bannerLeft float32 // in seconds
	buffer     [32]byte
}

func newHUD(art *art, onPause func(), onBlast func(*scene.Event)) *hud {
	h := &hud{
		shade: scene.NewSprite(art.vignette), wound: scene.NewSprite(art.vignette),
		health: newBar(art, 120, 11, blood), gems: newBar(art, 120, 7, gold), charge: newBar(art, blastSide, chargeHeight, ember),
		level: art.label("", 1, gold), clock: art.label("", 2, white), kills: art.label("", 1, white),
		banner: art.label("", 2, gold), hint: art.label(keyboardHint, 1, white),
		pause: art.box("button", 0, 0, target, target), blast: art.box("button", 0, 0, blastSide, blastSide), star: art.sprite("star"),
		status: art.box("panel", margin, margin, statusWidth, statusHeight),
	}
	h.shade.SetTintRGB(night)
	h.wound.SetTintRGB(blood)

	h.levelBox = scene.NewContainer(at(art.label("LV", 1, silver), 0, 10), at(h.level, 0, 20))
	h.status.AddChild(at(art.sprite("heart"), 9.5, 9.5), at(art.sprite("gem"), 9.5, 20.5),
		at(h.health, 17, 4), at(h.gems, 17, 17), h.levelBox)
	h.kills.SetAnchor(1, 0.5)
	h.tally = scene.NewContainer(art.box("panel", 0, 0, tallyWidth, target), at(art.sprite("skull"), 10.5, 12.5), at(h.kills, 60, 13))
	h.pause.AddChild(at(art.sprite("pause"), target/2, target/2))
	h.blast.AddChild(at(h.star, blastSide/2, blastSide/2), at(h.charge, 0, blastSide))
	h.star.SetScale(2, 2)
	h.gauges = scene.NewContainer(h.status, h.clock, h.tally, h.pause, h.blast)
	h.AddChild(h.shade, h.wound, h.gauges, h.banner, h.hint)

	h.pause.SetCursor(input.CursorPointer)
	h.pause.On(scene.Click, func(*scene.Event) { onPause() })
	h.blast.SetCursor(input.CursorPointer)
	h.blast.On(scene.PointerDown, onBlast)
	return h
}

// at positions a node and returns it.
func at(n scene.Node, x, y float32) scene.Node {
	n.Base().SetPosition(x, y)
	return n
}

// resize moves what does not fit in the top row to a second one.
func (h *hud) resize(width, height float32) {
	h.shade.SetSize(width, height)
	h.wound.SetSize(width, height)
	h.cramped = height < 300

	pauseLeft := width - margin - target
	h.pause.SetPosition(pauseLeft, margin)
	status := min(statusWidth, pauseLeft-gap-margin)
	h.status.SetWidth(status)
	h.health.setWidth(status - 48)
	h.gems.setWidth(status - 48)
	h.levelBox.SetPosition(status-17, 0)

	const secondRow = margin + statusHeight + gap
	statusRight, tallyLeft := margin+status+gap, pauseLeft-gap-tallyWidth
	h.tally.SetPosition(tallyLeft, margin)
	if tallyLeft < statusRight {
		h.tally.SetPosition(width-margin-tallyWidth, secondRow)
	}
	h.clock.SetPosition(max(width/2, statusRight+clockWidth/2), margin+13)
	if h.clock.Position().X()+clockWidth/2 > tallyLeft {
		h.clock.SetPosition(margin+clockWidth/2, secondRow+13)
	}

	blastLeft, blastTop := width-margin-blastSide, height-margin-blastSide-chargeHeight
	h.blast.SetPosition(blastLeft, blastTop)
	h.banner.SetPosition(width/2, max(height/5, secondRow+target+10))
	const hintWidth, hintHeight = 150, 20
	h.hint.SetPosition(width/2, height-margin-hintHeight/2)
	if (width+hintWidth)/2 > blastLeft {
		h.hint.SetPosition(width/2, blastTop-gap-hintHeight/2)
	}
}

func (h *hud) hintFor(touch bool) {
	if touch {
		h.hint.SetText(touchHint)
	} else {
		h.hint.SetText(keyboardHint)
	}
}

func (h *hud) reset() {
	h.shownLevel, h.bannerLeft = 1, bannerTime
	h.banner.SetText("SURVIVE!")
}

// activate turns off, under a menu, the buttons and all that would distract from it.
func (h *hud) activate(on bool) {
	h.SetPointerEvents(on)
	h.banner.SetVisible(on)
	h.hint.SetVisible(on)
}

func (h *hud) show(w *world, dt float32) {
	h.gauges.SetVisible(h.PointerEvents() || !h.cramped)
	score := w.score
	h.health.set(w.hero.health / fullHealth)
	h.gems.set(float32(score.gems) / float32(score.gemsNeeded()))
	h.charge.set(w.weapons.charge())
	h.star.SetAlpha(0.3 + 0.7*float32(int(w.weapons.charge())))
	h.level.SetNumber(score.level)
	h.kills.SetNumber(score.kills)
	h.clock.SetTextBytes(score.appendTime(h.buffer[:0]))

	if score.level != h.shownLevel {
		h.shownLevel, h.bannerLeft = score.level, bannerTime
		h.banner.SetTextBytes(strconv.AppendInt(append(h.buffer[:0], "LEVEL "...), int64(score.level), 10))
	}
	h.bannerLeft -= dt
	fade(h.banner, 3*h.bannerLeft)
	fade(h.hint, 6-score.seconds)
	fade(h.wound, 0.6*w.hero.mercy/mercyTime)
}

// fade sets an alpha that may be out of range, and spares the GPU a node that cannot be seen.
func fade(n scene.Node, alpha float32) {
	n.Base().SetRenderable(alpha > 0)
	n.Base().SetAlpha(min(max(alpha, 0), 1))
}

// bar is a gauge that fills from the left.
type bar struct {
	scene.Container
	track, fill *scene.NineSliceSprite
	width       float32
}

func newBar(art *art, width, height float32, rgb uint32) *bar {
	b := &bar{track: art.box("bar", 0, 0, width, height), fill: art.box("bar", 0, 0, width, height), width: width}
	b.track.SetTintRGB(0x403a66)
	b.fill.SetTintRGB(rgb)
	b.AddChild(b.track, b.fill)
	return b
}

func (b *bar) setWidth(width float32) {
	b.width = width
	b.track.SetWidth(width)
}

func (b *bar) set(fraction float32) {
	const ends = 6 // the frame's two borders, which would shrink in a narrower bar
	b.fill.SetVisible(fraction > 0)
	b.fill.SetWidth(ends + float32(int((b.width-ends)*fraction)))
}
