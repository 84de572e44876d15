package main

import "image"

// The hero is a rabbit in a red cloak. Each frame is put together from these parts.
var (
	ears = strip(`
		....WW..w.. ........... ........... ...........
		...WpW.wv.. ..WW..w.... ........... .WW......w.
		...WpW.wv.. ..WpW.wv... ........... .WpW....wv.
		...WpW.wv.. ..WpW.wv... .www....... .WpW...wv..
		...WpW.wv.. ...WpW.wv.. WWWvww..... ..WpW..wv..
		....WW.wv.. ...WpW.wv.. WppWWvww... ...WpW.wv..
		....WW.ww.. ....WW.ww.. .WWppWWww.. ....WW.ww..`)
	heads = strip(`
		..wWWWWWW.. ..wWWWWWW..
		.wWWWWWWWW. .wWWWWWWWW.
		wwWWkWWWkWW wwWWWWWWWWW
		wwWWkWWWkWW wwWkkWWWkkW
		wwppWWvWWpp wwppWWvWWpp
		.wwWWWWWWW. .wwWWWWWWW.
		..vwwwwww.. ..vwwwwww..`)
	cloaks = strip(`
		....rRRooRR..R ....rRRooRR..R ....rRRooRR..R .rr.rRRooRR..R
		....qrrRRyrRRr ...rrrrRRyrRRr .rRRrrrRRyrRRr rRRRrrrRRyrRRr
		....rRRRRrRrr. ..rRRRRRRrRrr. rRRRRRRRRrRrr. .rRRRRRRRrRrr.
		...rRRRRRrw... .rRRRRRRRrw... .rrRRRRRrww... ..rrRRRrwWw...
		.WWrRrRRrwW... rrrRRrRRrwW... ..WrrrRrwWW... ..WWrrrwWWW...
		.wrrRrRRrww... .qWrrrrrwww... ..wW.rrwwww... ..wW.vwwwww...
		..qrrqrrqv.... ..wW.qqvwv.... ......vvwv.... ......vvwv....`)
	legs = strip(`
		............ ............ ............ ............ ............ ............ ............
		....w..v.... ..ww....vv.. ....wv...... ..vv.ww..... ..vv....ww.. ....vw...... ..ww.vv.....
		....WW.ww... .WW......ww. ..WWwv...... .ww..WW..... .ww......WW. ..wwvW...... .WW..ww.....
		....WWWwww.. .W.......... .....www.... ............ .w.......... .....WWW.... ............`)
	handLamp = draw(`
		WWW..
		.wW..
		..n..
		.nNn.
		nNMNn
		mYFYm
		myFym
		moyom
		nNNNn`).glowing("oyYF")
)

// The names of the parts, in the order of their strips.
const (
	earsUp, earsLeaning, earsBack, earsApart     = 0, 1, 2, 3
	eyesOpen, eyesShut                           = 0, 1
	cloakStill, cloakBlown, cloakFlying, cloakUp = 0, 1, 2, 3
)

// pose is one frame.
type pose struct {
	milliseconds            int
	ears, head, cloak, legs int
	bob, lampY              int // downwards
}

var animations = []struct {
	name  string
	poses []pose
}{
	{"idle", []pose{
		{500, earsUp, eyesOpen, cloakStill, 0, 0, 0},
		{140, earsUp, eyesOpen, cloakStill, 0, 1, 0},
		{500, earsUp, eyesOpen, cloakStill, 0, 1, 1},
		{140, earsUp, eyesOpen, cloakStill, 0, 0, 1},
		{500, earsUp, eyesOpen, cloakStill, 0, 0, 0},
		{140, earsLeaning, eyesShut, cloakStill, 0, 1, 0},
		{500, earsUp, eyesOpen, cloakStill, 0, 1, 1},
		{140, earsUp, eyesOpen, cloakStill, 0, 0, 1},
	}},
	{"run", []pose{
		{80, earsLeaning, eyesOpen, cloakFlying, 1, 0, -1},
		{80, earsLeaning, eyesOpen, cloakBlown, 2, 1, 0},
		{80, earsBack, eyesOpen, cloakBlown, 3, -1, 0},
		{80, earsLeaning, eyesOpen, cloakFlying, 4, 0, -1},
		{80, earsLeaning, eyesOpen, cloakBlown, 5, 1, 0},
		{80, earsBack, eyesOpen, cloakBlown, 6, -1, 0},
	}},
	{"jump", []pose{{100, earsBack, eyesOpen, cloakBlown, 6, -1, 0}}},
	{"fall", []pose{
		{90, earsApart, eyesOpen, cloakUp, 1, 0, -1},
		{90, earsApart, eyesOpen, cloakFlying, 1, 0, -1},
	}},
	{"hurt", []pose{{100, earsApart, eyesShut, cloakUp, 4, 0, -1}}},
	{"cheer", []pose{
		{220, earsUp, eyesShut, cloakBlown, 0, 0, -2},
		{220, earsLeaning, eyesShut, cloakFlying, 0, 1, -1},
	}},
}

const heroSize = 32

// body stands on the bottom of the frame, in the middle.
func (p pose) body() *canvas {
	c := newCanvas(heroSize-2, heroSize-2)
	c.paste(legs[p.legs], 9, 26)
	c.paste(cloaks[p.cloak], 8, 21+p.bob)
	c.paste(ears[p.ears], 9, 7+p.bob)
	c.paste(heads[p.head], 10, 14+p.bob)
	return c.rounded().outlined(ink)
}

func (p pose) lamp() *canvas {
	c := newCanvas(heroSize, heroSize)
	c.paste(handLamp.outlined(ink), 22, 20+p.lampY)
	c.dot(22, 22+p.bob, fire[2]) // the cuff
	return c
}

func (p pose) whole() *canvas {
	c := p.body()
	c.paste(p.lamp(), 0, 0)
	return c
}

// heroFile has the normal map and the glow map as hidden layers.
func heroFile() []byte {
	file := aseFile{
		size:   image.Pt(heroSize, heroSize),
		layers: []aseLayer{{"body", true}, {"lantern", true}, {"normal", false}, {"glow", false}},
	}
	for _, a := range animations {
		file.tags = append(file.tags, aseTag{a.name, len(file.frames), len(file.frames) + len(a.poses) - 1})
		for _, p := range a.poses {
			cels := []*image.NRGBA{p.body().colors(), p.lamp().colors(), p.whole().normals(), p.whole().glows()}
			file.frames = append(file.frames, aseFrame{p.milliseconds, cels})
		}
	}
	return file.encode()
}
