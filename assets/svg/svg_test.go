package svg_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"image/color"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/text/encoding/unicode"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/assets"
	"github.com/warren2d/warren/assets/svg"
	"github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/scene"
)

// wrap makes a file of 64 by 64 pixels.
func wrap(body string) string {
	return `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="64" height="64">` + body + `</svg>`
}

func parse(t *testing.T, file string) *svg.Drawing {
	t.Helper()
	d, err := svg.Parse([]byte(file), nil)
	rendertest.Must(t, err)
	return d
}

const (
	white, black    = 0xffffff, 0x000000
	red, lime, blue = 0xff0000, 0x00ff00, 0x0000ff
	redToBlue       = `<stop stop-color="red"/><stop offset="100%" stop-color="blue"/>`
	fullRect        = `<rect width="64" height="64" `
)

// probe is the colour that a pixel must have on a white page.
type probe struct {
	x, y int
	rgb  uint32
}

var pictures = map[string]struct {
	body   string
	probes []probe
}{
	"shapes": {`<rect x="2" y="2" width="20" height="20" rx="8" fill="red"/><circle cx="40" cy="10" r="8" fill="#0f0"/>
		<ellipse cx="16" cy="40" rx="14" ry="4" fill="rgb(0,0,255)"/><polygon points="40,30 60,30 60,50"/>
		<line x1="0" y1="60" x2="50%" y2="60" stroke="hsl(120deg 100% 50%)" stroke-width="4"/>
		<polyline points="40 54 60 54 60 64" fill="none" stroke="red" stroke-width="2"/>`,
		[]probe{{12, 12, red}, {2, 2, white}, {40, 10, lime}, {4, 40, blue}, {16, 45, white}, {58, 34, black}, {30, 60, lime}, {34, 60, white}, {50, 53, red}, {55, 57, white}}},
	"packed path data": {`<path d="M4,4h20v20H4zm30-.5.5.5 20 0L54.5 2e1Z M4 40a10 10 0 0120 0z m30 0a1 1 0 1 0 20 0"/>`,
		[]probe{{10, 10, black}, {52, 8, black}, {38, 16, white}, {14, 32, black}, {14, 44, white}, {44, 48, black}, {44, 36, white}}},
	"smooth curves": {`<path d="M0 16Q8 0 16 16T32 16zM0 48c0-16 16-16 16 0s16 16 16 0z"/>`,
		[]probe{{8, 12, black}, {24, 20, black}, {24, 12, white}, {8, 40, black}, {24, 56, black}, {24, 40, white}}},
	"large turned arc": {`<path d="M32 56A24 8 90 1 1 32.1 56z"/>`, []probe{{32, 12, black}, {44, 32, white}}},
	"fill rules": {`<path d="M0 0h30v30H0zM10 10h10v10H10z"/><path fill-rule="evenodd" d="M32 0h30v30H32zM42 10h10v10H42z"/>
		<path d="M0 32h30v30H0zM10 42v10h10V42z"/>`, []probe{{15, 15, black}, {47, 15, white}, {35, 5, black}, {15, 47, white}}},
	"transforms": {`<g transform="translate(32) rotate(90)"><rect width="10" height="4" transform="scale(2,1)"/></g>
		<rect y="40" width="8" height="8" transform="skewX(45)"/><rect width="4" height="4" style="transform: translate(4px, 50px)"/>`,
		[]probe{{30, 18, black}, {36, 2, white}, {48, 44, black}, {6, 52, black}}},
	"strokes": {`<g stroke="red" stroke-width="8" fill="blue"><path d="M8 8h0" stroke-linecap="round"/><path d="M24 8z" stroke-linecap="square"/>
		<rect x="40" y="8" width="16" height="16" stroke-linejoin="bevel"/><path d="M0 36H64" stroke-dasharray="10 6" stroke-dashoffset="2"/>
		<rect x="8" y="48" width="10" height="10" paint-order="stroke"/>
		<path d="M8 13h4" transform="scale(4)" stroke-width="2" vector-effect="non-scaling-stroke"/></g>`,
		[]probe{{8, 8, red}, {4, 4, white}, {20, 4, red}, {36, 4, white}, {42, 10, red}, {4, 36, red}, {10, 36, white}, {16, 36, red}, {9, 49, blue}, {40, 52, red}, {40, 54, white}}},
	"dashes start at the top left": {`<rect x="8" y="8" width="40" height="40" rx="4" fill="none" stroke="red" stroke-width="4" stroke-dasharray="8 999"/>`,
		[]probe{{16, 8, red}, {24, 8, white}, {48, 44, white}}},
	"use": {`<defs><rect id="a" width="8" height="8"/></defs><symbol id="b" viewBox="0 0 1 1"><circle r="2"/></symbol>
		<use href="#a" x="10" fill="red"/><use xlink:href="#a" transform="scale(2)" y="10" color="lime" fill="currentColor"/>
		<use href="#b" x="40" y="40" width="10" height="10" fill="blue"/>`,
		[]probe{{4, 4, white}, {14, 4, red}, {14, 34, lime}, {45, 45, blue}, {52, 45, white}, {38, 45, white}}},
	"viewports": {`<svg width="64" height="16" viewBox="10 10 1 1" preserveAspectRatio="xMaxYMid"><rect x="10" y="10" width="1" height="9"/></svg>
		<svg y="32" width="64" height="16" viewBox="0 0 1 1" preserveAspectRatio="none" overflow="visible"><rect width=".5" height="1.5"/></svg>`,
		[]probe{{56, 8, black}, {40, 8, white}, {56, 20, white}, {30, 52, black}, {34, 40, white}}},
	"CSS": {`<style><![CDATA[ /* a comment */ rect { fill: red } .a, .z { fill: blue } g > .a.b { fill: lime } #c { fill: black !important }
		svg .d{fill:inherit} .e { display: none } ]]></style><rect width="8" height="8" fill="lime"/><rect class="a b" x="8" width="8" height="8"/>
		<g fill="lime"><rect class="b a" x="16" width="8" height="8"/><rect class="d" x="24" width="8" height="8"/></g>
		<rect id="c" x="32" width="8" height="8" style="fill:red"/><rect class="a" x="40" width="8" height="8" style="FILL: Red;"/>
		<rect class="e" x="48" width="8" height="8"/><g visibility="hidden"><rect x="56" width="8" height="8"/></g>`,
		[]probe{{4, 4, red}, {12, 4, blue}, {20, 4, lime}, {28, 4, lime}, {36, 4, black}, {44, 4, red}, {52, 4, white}, {60, 4, white}}},
	"linear gradients": {`<linearGradient id="a">` + redToBlue + `</linearGradient>
		<linearGradient id="b" href="#a" gradientUnits="userSpaceOnUse" x1=".5" x2="16.5" spreadMethod="reflect"/>
		<linearGradient id="c" href="#b" spreadMethod="repeat" gradientTransform="translate(4)"/>
		<rect x=".5" width="32" height="8" fill="url(#a)"/><rect y="8" width="64" height="8" fill="url('#b')"/>
		<rect y="16" width="64" height="8" fill="url(#c)"/><rect y="24" width="64" height="8" fill="url(#lost) lime"/>`,
		[]probe{{8, 4, 0xbf0040}, {4, 12, 0xbf0040}, {28, 12, 0xbf0040}, {24, 20, 0xbf0040}, {4, 28, lime}}},
	"a radial gradient": {`<radialGradient id="a">` + redToBlue + `</radialGradient><rect x=".5" y=".5" width="64" height="32" fill="url(#a)"/>`,
		[]probe{{32, 16, red}, {48, 16, 0x800080}, {32, 24, 0x800080}, {2, 2, blue}}},
	"opacity": {`<g opacity=".5"><rect width="20" height="20" fill="red"/><rect x="10" width="20" height="20" fill="blue"/></g>
		<rect x="40" y="4" width="16" height="16" fill="red" stroke="blue" stroke-width="4" opacity="50%"/>
		<path d="M0 32l30 30M0 62l30-30" stroke="#000" stroke-width="6" stroke-opacity=".5"/><rect x="40" y="40" width="9" height="9" fill="#0008"/>`,
		[]probe{{5, 5, 0xff7f7f}, {15, 5, 0x7f7fff}, {41, 10, 0x7f7fff}, {48, 10, 0xff7f7f}, {15, 47, 0x7f7f7f}, {44, 44, 0x777777}}},
	"an editor's additions": {`<x:view xmlns:x="urn:x">` + fullRect + `/></x:view><metadata><a/></metadata>
		<switch><foreignObject requiredExtensions="urn:x"/><rect xmlns:x="urn:x" x:width="64" width="8" height="8"/>` + fullRect + `/></switch>`,
		[]probe{{4, 4, black}, {20, 4, white}}},
	"an empty shape": {`<rect width="8" height="8" fill="red"/><path d="" fill="none" stroke="blue" stroke-width="30"/>`, []probe{{4, 4, red}, {12, 4, white}}},
}

func TestPictures(t *testing.T) {
	rendertest.Each(t, func(t *testing.T, b rendertest.Backend) {
		r := b.Open(t, warren.Options{Width: 64, Height: 64, Background: color.White})
		for name, c := range pictures {
			d := parse(t, wrap(c.body))
			img := rendertest.Frame(t, r, scene.NewGraphicsFrom(d.Context))
			draws := r.Stats().DrawCalls
			t.Run(name, func(t *testing.T) {
				for _, p := range c.probes {
					rendertest.Pixel(t, img, p.x, p.y, rendertest.RGB(p.rgb))
				}
				if len(d.Unsupported) > 0 || draws != 1 {
					t.Errorf("takes %d draws, and reports %q", draws, d.Unsupported)
				}
			})
		}
	})
}

func TestSize(t *testing.T) {
	for attributes, want := range map[string]mgl32.Vec2{
		`width="1in" height="30pt"`:                     {96, 40},
		`viewBox="5,5,20,10"`:                           {20, 10},
		`viewBox="0 0 20 10" width="100%" height="40"`:  {80, 40},
		`viewBox="0 0 20 10" width="100%" height="50%"`: {20, 10},
		``: {500, 400},
	} {
		d := parse(t, `<svg `+attributes+`><rect x="-100" y="-100" width="600" height="500"/></svg>`)
		box := d.Context.Bounds()
		if (mgl32.Vec2{d.Width, d.Height}) != want || box.Right() != want[0] || d.Context.Contains(mgl32.Vec2{want[0] + 1, 1}) {
			t.Errorf("%s: the size is %v by %v, with bounds %v; want %v", attributes, d.Width, d.Height, box, want)
		}
	}
}

func TestWhatIsNotDrawnIsNamed(t *testing.T) {
	for body, want := range map[string]string{
		`<text>Hi</text>`:                          "text",
		`<image href="other.png"/>`:                "image",
		`<use href="other.svg#a"/>`:                "use: other.svg#a",
		`<g filter="url(#a)"/>`:                    "filter",
		`<g style="clip-path:url(#a)"/>`:           "clipPath",
		`<g mask="url(#a)"/>`:                      "mask",
		`<pattern id="a"/><path fill="url(#a)"/>`:  "pattern",
		`<path fill="url(other.svg#a)"/>`:          "url: other.svg#a",
		`<g marker-end="url(#a)"><path/></g>`:      "marker",
		`<rect><animate/></rect>`:                  "animate",
		`<script>x</script>`:                       "script",
		`<rect fill="var(--a)"/>`:                  "fill: var(--a)",
		`<rect width="1,5"/>`:                      "width: 1,5",
		`<path d="M0 0L5"/>`:                       "d: M0 0L5",
		`<style>@import "other.css";</style>`:      "@import",
		`<style>@media print{*{fill:red}}</style>`: "@media",
		`<style>g:hover{fill:red}</style>`:         "selector: g:hover",

		`<g opacity=".5">` + fullRect + `/>` + fullRect + `fill-opacity=".5"/></g>`:    "opacity of a group with translucent shapes over others",
		`<defs><filter/><text/></defs><g display="none"><text/></g><g filter="none"/>`: "",
	} {
		d := parse(t, wrap(body+`<rect width="4" height="4"/>`))
		got := strings.Join(d.Unsupported, "; ")
		if got != want || !d.Context.Contains(mgl32.Vec2{2, 2}) {
			t.Errorf("%s: reports %q, want %q with the rest drawn", body, got, want)
		}
	}
}

func numbered(count int, format string) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i, i+1)
	}
	return text.String()
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct{ file, want string }{
		{"", "no XML element"},
		{"<html/>", "<html>, and not <svg>"},
		{"<svg>\n<g></svg>", "SVG:2:10"},
		{wrap(strings.Repeat("<g>", svg.MaxDepth)), "256 levels"},
		{wrap(strings.Repeat("<g/>", svg.MaxElements)), "262144 elements"},
		{wrap(`<g id="a"><use href="#a"/></g>`), "inside itself"},
		{wrap(numbered(300, `<use id="a%d" href="#a%d"/>`)), "256 levels"},
		{wrap(numbered(60, `<g id="a%d"><use href="#a%d"/><use href="#a%[2]d"/></g>`)), "262144 elements"},
		{wrap(`<path id="a" d="M0 0` + strings.Repeat("h1", 50_000) + `"/>` + strings.Repeat(`<use href="#a"/>`, 200)), "16 MiB"},
		{wrap(`<linearGradient id="a" href="#a"/><rect fill="url(#a)"/>`), "in a circle"},
		{wrap(`<linearGradient id="a">` + strings.Repeat("<stop/>", 1025) + `</linearGradient><rect fill="url(#a)"/>`), "1024 stops"},
		{wrap(`<style>.none` + strings.Repeat(" g", 30) + `{fill:red}</style>` + strings.Repeat("<g>", 99) + strings.Repeat("</g>", 99)), "style sheets"},
		{wrap(`<path d="M0 0H60" stroke="red" stroke-dasharray="1e-9"/>`), "dashes"},
		{wrap(`<path d="M0 0H1e30v1"/>`), "1e+12"},
		{`<!DOCTYPE svg [<!ENTITY a "` + strings.Repeat("x", 1<<16) + `">]><svg>` + strings.Repeat("&a;", 1<<11), "64 MiB"},
		{`<!DOCTYPE svg [<!ENTITY a SYSTEM "other.txt">]><svg>&a;</svg>`, "entity &a;"},
	} {
		_, err := svg.Parse([]byte(c.file), nil)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.200s: got %v, want an error with %q", c.file, err, c.want)
		}
	}
}

func TestFilesAsToolsSaveThem(t *testing.T) {
	plain := wrap("<title>é</title>\r\n<path d='M0 0\r\n\th9v9z'/>")
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(plain)
	rendertest.Must(t, err)
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err = w.Write([]byte(plain))
	rendertest.Must(t, err)
	rendertest.Must(t, w.Close())
	for name, file := range map[string]string{
		"byte-order mark": "\ufeff" + plain,
		"UTF-16":          wide,
		"Latin-1":         `<?xml version="1.0" encoding="iso-8859-1"?>` + strings.ReplaceAll(plain, "é", "\xe9"),
		"svgz":            packed.String(),
		"entities": `<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd" [<!ENTITY ns "http://www.w3.org/2000/svg">]>` +
			strings.Replace(plain, "http://www.w3.org/2000/svg", "&ns;", 1),
		"a prefix": `<s:svg xmlns:s="http://www.w3.org/2000/svg" width="64" height="64"><s:path d="M0 0h9v9z"/></s:svg>`,
	} {
		d := parse(t, file)
		if d.Width != 64 || d.Context.Bounds().W != 9 || len(d.Unsupported) > 0 {
			t.Errorf("%s: got a width of %v, bounds %v, and %q", name, d.Width, d.Context.Bounds(), d.Unsupported)
		}
	}
}

func TestLoaderCachesTintsAndReloads(t *testing.T) {
	files := fstest.MapFS{"a.svg": {Data: []byte(wrap(`<rect width="8" height="8"/><path d="M9 4h9" stroke="currentColor" stroke-width="8"/>`))}}
	loader := assets.New(files)
	rendertest.Must(t, loader.Preload(context.Background(), "a.svg").Wait())
	info, err := loader.Inspect("a.svg")
	if err != nil || info != (assets.Info{Kind: assets.KindVector, Width: 64, Height: 64}) {
		t.Errorf("Inspect gives %+v, %v", info, err)
	}
	first, err := svg.Load(loader, "a.svg")
	rendertest.Must(t, err)
	second, err := svg.Load(loader, "a.svg")
	if err != nil || first != second {
		t.Errorf("a second Load gives another drawing, or %v", err)
	}
	icon, err := svg.LoadTintable(loader, "a.svg")
	rendertest.Must(t, err)
	node := scene.NewGraphicsFrom(icon.Context)
	node.SetTintRGB(lime)

	rendertest.Each(t, func(t *testing.T, b rendertest.Backend) {
		img := rendertest.Frame(t, b.Open(t, warren.Options{Background: color.White}), node)
		rendertest.Pixel(t, img, 4, 4, rendertest.RGB(lime))
		rendertest.Pixel(t, img, 14, 4, rendertest.RGB(lime))
	})
	r, _ := rendertest.Record(t, warren.Options{})
	rendertest.Render(t, r, node)
	files["a.svg"] = &fstest.MapFile{Data: []byte(wrap(`<circle cx="30" cy="30" r="20"/><text/>`)), ModTime: time.Now()}
	for deadline := time.Now().Add(time.Minute); len(icon.Unsupported) == 0 && time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		_, err := loader.Reload()
		rendertest.Must(t, err)
	}
	sent := rendertest.Render(t, r, node).RecordBytes
	if !slices.Equal(icon.Unsupported, []string{"text"}) || node.ContentBounds().W != 40 || sent == 0 {
		t.Errorf("after Reload: %q, bounds %v, %d bytes sent", icon.Unsupported, node.ContentBounds(), sent)
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range pictures {
		f.Add([]byte(wrap(c.body)))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		d, err := svg.Parse(data, nil)
		if err != nil {
			return
		}
		box := d.Context.Bounds()
		if (box.X+box.Y+box.W+box.H+d.Width+d.Height)*0 != 0 || d.Width < 0 || d.Height < 0 {
			t.Errorf("the bounds are %v, and the size %v by %v", box, d.Width, d.Height)
		}
	})
}
