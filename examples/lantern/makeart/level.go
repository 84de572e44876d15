package main

import (
	"bytes"
	"fmt"
	"image"
	"slices"
	"strings"
)

// tmx writes the layers of a Tiled map.
type tmx struct {
	bytes.Buffer
	tiles  *tileset
	props  []string // the kinds of scenery, which are the tiles of the first tileset
	lastID int
}

// firstTile is the first GID of the second tileset.
const firstTile = 101

func (m *tmx) id() int {
	m.lastID++
	return m.lastID
}

func (m *tmx) line(format string, values ...any) { fmt.Fprintf(m, format+"\n", values...) }

func (f files) addLevel(sprites map[string]image.Rectangle) {
	m := &tmx{tiles: newTileset()}
	m.backdrops("night", "")
	m.backdrops("dawn", ` visible="0" opacity="0"`)
	m.tileLayer("wall", backWall(), "")
	m.scenery(sprites)
	m.tileLayer("planks", stamped('=', plank), "")
	m.tileLayer("bridge", stamped('-', moonBridge), "")
	m.tileLayer("thorns", stamped('^', thorns), "")
	m.actors()
	m.tileLayer("water", stamped('~', water), ` opacity="0.85"`)
	m.tileLayer("ground", ground(), "")
	m.tileLayer("plants", plants(), "")
	m.route()

	page := m.tiles.page()
	f.addLit("tiles", page)
	var file tmx
	file.line(`<?xml version="1.0" encoding="UTF-8"?>`)
	file.line(`<map version="1.10" orientation="orthogonal" renderorder="right-down" width="%d" height="%d" tilewidth="16" tileheight="16"`+
		` parallaxoriginx="160" parallaxoriginy="%d" nextlayerid="%d" nextobjectid="%[4]d">`, len(rows[0]), len(rows), horizon, m.id())
	file.sceneryTileset(m.props, sprites)
	file.groundTileset(page)
	file.line("%s</map>", m.Bytes())
	f["level.tmx"] = file.Bytes()
}

// horizon is the height of the camera at which the backdrops are where they were drawn to be.
const horizon = 186

func (m *tmx) backdrops(time, attributes string) {
	m.line(` <group id="%d" name="%s"%s>`, m.id(), time, attributes)
	for _, b := range []struct {
		name     string
		top      int // on the screen
		parallax float64
	}{{"sky", 0, 0}, {"clouds", 0, 0.04}, {"peaks", 52, 0.08}, {"hills", 70, 0.2}, {"woods", 62, 0.36}} {
		m.line(`  <imagelayer id="%d" name="%s-%s" offsety="%d" parallaxx="%g" parallaxy="%g" repeatx="1"><image source="%[2]s-%[3]s.png"/></imagelayer>`,
			m.id(), time, b.name, horizon-skyH/2+b.top, b.parallax, b.parallax)
	}
	m.line(` </group>`)
}

func (m *tmx) tileLayer(name string, picture *canvas, attributes string) {
	m.line(` <layer id="%d" name="%s" width="%d" height="%d"%s>`, m.id(), name, len(rows[0]), len(rows), attributes)
	m.line("  <data encoding=\"csv\">%s\n</data>\n </layer>", m.tiles.cut(picture))
}

func pixels(cells float64) int { return floor(cells*tileSize + 0.5) }

func (m *tmx) scenery(sprites map[string]image.Rectangle) {
	m.line(` <objectgroup id="%d" name="scenery" draworder="index">`, m.id())
	for _, t := range scenery {
		if !slices.Contains(m.props, t.kind) {
			m.props = append(m.props, t.kind)
		}
		size := sprites[t.kind].Size()
		m.line(`  <object id="%d" gid="%d" x="%d" y="%d" width="%d" height="%d"/>`,
			m.id(), 1+slices.Index(m.props, t.kind), pixels(t.x)-size.X/2, pixels(t.y), size.X, size.Y)
	}
	m.line(` </objectgroup>`)
}

func (m *tmx) actors() {
	m.line(` <objectgroup id="%d" name="actors" draworder="index">`, m.id())
	for _, t := range actors {
		m.line(`  <object id="%d" type="%s" name="%s" x="%d" y="%d"><point/></object>`, m.id(), t.kind, t.name, pixels(t.x), pixels(t.y))
	}
	m.line(` </objectgroup>`)
}

func (m *tmx) route() {
	var points []string
	for _, p := range route {
		points = append(points, fmt.Sprintf("%d,%d", pixels(p[0]), pixels(p[1])))
	}
	m.line(` <objectgroup id="%d" name="autoplay" visible="0">`, m.id())
	m.line(`  <object id="%d" name="route" x="0" y="0"><polyline points="%s"/></object>`, m.id(), strings.Join(points, " "))
	m.line(` </objectgroup>`)
}

// sceneryTileset is a collection of rectangles of the sheet.
func (m *tmx) sceneryTileset(props []string, sprites map[string]image.Rectangle) {
	m.line(` <tileset firstgid="1" name="scenery" tilewidth="128" tileheight="128" tilecount="%d" columns="0">`, len(props))
	for id, name := range props {
		r := sprites[name]
		m.line(`  <tile id="%d" x="%d" y="%d" width="%d" height="%d"><image source="sprites.png" width="%d" height="%d"/></tile>`,
			id, r.Min.X, r.Min.Y, r.Dx(), r.Dy(), sheetW, sheetH)
	}
	m.line(` </tileset>`)
}

func (m *tmx) groundTileset(page *canvas) {
	m.line(` <tileset firstgid="%d" name="tiles" tilewidth="16" tileheight="16" tilecount="%d" columns="%d">`,
		firstTile, page.h/tileSize*tilesetColumns, tilesetColumns)
	m.line(`  <image source="tiles.png" width="%d" height="%d"/>`, page.w, page.h)
	m.line(`  <tile id="0"><animation>`)
	for frame := range waterFrames {
		m.line(`   <frame tileid="%d" duration="220"/>`, frame)
	}
	m.line("  </animation></tile>\n </tileset>")
}
