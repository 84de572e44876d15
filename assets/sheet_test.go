package assets_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/text/encoding/unicode"

	"github.com/warren2d/warren/assets"
	"github.com/warren2d/warren/assets/internal/fixture"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/testkit/random"
	"github.com/warren2d/warren/texture"
)

// The page holds the picture "abc def" upright, turned clockwise, anticlockwise and half way.
var page = fixture.Letters("abcdacffed defebbecba ...fcad...")

const (
	jsonFrame = `"frame":{"x":3,"y":0,"w":3,"h":2},"rotated":true,"trimmed":true,"spriteSourceSize":{"x":1,"y":2,"w":3,"h":2},"sourceSize":{"w":4,"h":5}`
	trimmed   = ".... .... .abc .def ...."
)

// sheets each describe the same trimmed and rotated frame, "é".
var sheets = map[string]string{
	"hash":      `{"frames":{"é":{` + jsonFrame + `}},"meta":{"image":"page.png","scale":"1"}}`,
	"array":     `{"frames":[{"filename":"é",` + jsonFrame + `}],"meta":{"image":"page.png","scale":1,"slices":null}}`,
	"phaser":    `{"textures":[{"image":"other.png","frames":[]},{"image":"page.png","frames":[{"filename":"é",` + jsonFrame + `}]}]}`,
	"starling":  `<?xml version="1.0" encoding="UTF-16"?>` + "\n" + `<TextureAtlas imagePath="page.png"><SubTexture name="é" x="3" y="0" width="2" height="3" rotated="true" frameX="-1" frameY="-2" frameWidth="4" frameHeight="5"/></TextureAtlas>`,
	"old gdx":   "\nother.png\nsize: 1,1\n\npage.png\nsize: 10,3\né\n  rotate: true\n  xy: 5, 0\n  size: 3, 2\n  orig: 4, 5\n  offset: 1, 1\n  index: -1\n",
	"spine 90":  "page.png\nsize:10,3\né\nbounds:5,0,3,2\noffsets:1,1,4,5\nrotate:90",
	"spine 180": "page.png\né\nbounds:7,0,3,2\noffsets:1,1,4,5\nrotate:180",
	"spine 270": "C:\\art\\page.png\né\nbounds:3,0,3,2\noffsets:1,1,4,5\nrotate:270",
}

func sheetFS(text string) fstest.MapFS {
	return fixture.FS(map[string]string{"s.txt": text, "page.png": page, "other.png": fixture.Blank(1, 1)})
}

func loadSheet(text string) (*assets.Sheet, error) { return assets.New(sheetFS(text)).Sheet("s.txt") }

func TestEveryFormatAndEncodingGivesThePicture(t *testing.T) {
	for format, text := range sheets {
		for encoding, text := range map[string]string{
			"plain": text, "CRLF": strings.ReplaceAll(text, "\n", "\r\n"), "BOM": "\uFEFF" + text,
			"UTF-16": fixture.Must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)),
		} {
			s, err := loadSheet(text)
			if err != nil {
				t.Fatalf("%s, %s: %v", format, encoding, err)
			}
			if got := fixture.Picture(s.Texture("é")); got != trimmed {
				t.Errorf("%s, %s: got %q, want %q", format, encoding, got, trimmed)
			}
			withoutImages := assets.New(fixture.FS(map[string]string{"s.txt": text}))
			if info, err := withoutImages.Inspect("s.txt"); info != (assets.Info{Kind: assets.KindSheet, Frames: 1}) {
				t.Errorf("%s, %s: Inspect gave %+v, %v", format, encoding, info, err)
			}
		}
	}
}

func TestFrameDefaults(t *testing.T) {
	const box = `"frame":{"x":0,"y":0,"w":4,"h":2}`
	whole := texture.Frame{Rect: geom.R(0, 0, 4, 2), Size: mgl32.Vec2{4, 2}, Trim: geom.R(0, 0, 4, 2)}
	for text, change := range map[string]func(*texture.Frame){
		`{"frames":[{` + box + `,"anchor":{"x":0.5,"y":1},"pivot":{"x":9,"y":9}}]`: func(f *texture.Frame) { f.Anchor = mgl32.Vec2{0.5, 1} },
		`{"frames":[{` + box + `,"pivot":{"x":0.25,"y":1}}]`:                       func(f *texture.Frame) { f.Anchor = mgl32.Vec2{0.25, 1} },
		`{"frames":[{` + box + `,"trimmed":false,"sourceSize":{"w":9,"h":9}}]`:     func(*texture.Frame) {},
		`{"frames":[{` + box + `,"borders":{"left":1,"right":2}}]`:                 func(f *texture.Frame) { f.Borders = texture.Borders{Left: 1, Right: 2} },
		`{"frames":[{` + box + `,"scale9Borders":{"x":1,"y":0,"w":1,"h":1}}]`:      func(f *texture.Frame) { f.Borders = texture.Borders{Left: 1, Right: 2, Bottom: 1} },
		"page.png\na\nbounds:0,0,4,2\nsplit:1,2,0,1":                               func(f *texture.Frame) { f.Borders = texture.Borders{Left: 1, Right: 2, Bottom: 1} },
		`<TextureAtlas imagePath="page.png"><SubTexture name="a1" x="0" y="0" width="1" height="1" pivotX="1" pivotY="2"/>
			<SubTexture name="a2" x="0" y="0" width="4" height="2"/></TextureAtlas>`: func(f *texture.Frame) { f.Anchor = mgl32.Vec2{0.25, 1} },
	} {
		if text[0] == '{' {
			text += `,"meta":{"image":"page.png"}}`
		}
		want, frames := whole, fixture.Must(loadSheet(text)).Frames
		change(&want)
		if got := frames[len(frames)-1].Texture.Frame(); got != want {
			t.Errorf("%s:\ngot  %+v\nwant %+v", text, got, want)
		}
	}
}

func TestScaleIsResolution(t *testing.T) {
	tex := fixture.Must(loadSheet(strings.Replace(sheets["hash"], `"1"`, `"0.5"`, 1))).Texture("é")
	if tex.Width() != 8 || tex.Height() != 10 || fixture.Picture(tex) != trimmed {
		t.Errorf("got %vx%v showing %q", tex.Width(), tex.Height(), fixture.Picture(tex))
	}
}

func TestAtlasPagesAndIndices(t *testing.T) {
	s := fixture.Must(loadSheet("page.png\nfilter: MipMapLinearLinear, Nearest\npma: true\nrun\nbounds:1,0,1,1\nindex:10\npad:1,2,-1,-1\nrun\nbounds:0,0,1,1\nindex:9\nnone\nbounds:0,0,0,0\noffsets:0,0,2,1"))
	if o := s.Pages[0].Source().Options(); o.Filter != texture.Nearest || o.Alpha != texture.Premultiplied || !o.Mipmaps {
		t.Errorf("page options: %+v", o)
	}
	for _, a := range []*assets.Animation{s.Animation("run"), s.Sequence("run")} {
		if got := pictures(a.Frames); got != "ab" {
			t.Errorf("run shows %q", got)
		}
	}
	if s.Frames[0].Name != "run_10" || s.Frames[0].Padding != (texture.Borders{Left: 1, Right: 2}) {
		t.Errorf("first frame: %+v", s.Frames[0])
	}
	if got := fixture.Picture(s.Texture("none")); got != ".." {
		t.Errorf("a frame without pixels shows %q", got)
	}
	if s.Texture("x") != nil || s.Animation("x") != nil || s.Slice("x") != nil || s.Sequence("x") != nil {
		t.Error("an unknown name gave something")
	}
}

func pictures(frames []*texture.Texture) (all string) {
	for _, f := range frames {
		all += fixture.Picture(f)
	}
	return all
}

// The keys are out of order, as tags count frames by their place in the file.
const aseprite = `{"frames":{
"z":{"frame":{"x":0,"y":0,"w":1,"h":1},"duration":10},
"y":{"frame":{"x":1,"y":0,"w":1,"h":1},"duration":20},
"x":{"frame":{"x":2,"y":0,"w":1,"h":1},"duration":30},
"w":{` + jsonFrame + `}},
"meta":{"image":"page.png","frameTags":[
{"name":"t","from":0,"to":2,"direction":"forward","repeat":"2","data":"hit"},{"name":"t","from":1,"to":2,"direction":"reverse"},
{"name":"p","from":0,"to":2,"direction":"pingpong"},{"name":"r","from":0,"to":2,"direction":"pingpong_reverse"},
{"name":"one","from":1,"to":1,"direction":"pingpong"}],
"slices":[{"name":"s","keys":[{"frame":3,"bounds":{"x":2,"y":1,"w":2,"h":4},"center":{"x":1,"y":1,"w":1,"h":1},"pivot":{"x":1,"y":4}}]}]}}`

func TestAsepriteTagsAndSlices(t *testing.T) {
	s := fixture.Must(loadSheet(aseprite))
	var got []string
	for _, a := range s.Animations {
		sprite, shown := a.NewSprite(), ""
		sprite.Update(0.005)
		for range 14 { // a letter for each 10 ms
			shown += fixture.Picture(sprite.Texture())
			sprite.Update(0.01)
		}
		got = append(got, a.Name+" "+shown)
	}
	if want := []string{"t abbcccabbccccc", "t cccbbcccbbcccb", "p abbcccbbabbccc", "r cccbbabbcccbba", "one bbbbbbbbbbbbbb"}; !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
	if a := s.Animation("t"); a != s.Animations[0] || a.Data != "hit" || a.Duration() != 60*time.Millisecond {
		t.Errorf("t is %+v", a)
	}
	slice := s.Slice("s").Keys[0].Texture
	if f := slice.Frame(); fixture.Picture(slice) != ".. bc ef .." || f.Anchor != (mgl32.Vec2{0.5, 1}) || f.Borders != (texture.Borders{Left: 1, Top: 1, Bottom: 2}) {
		t.Errorf("slice shows %q with %+v", fixture.Picture(slice), f)
	}
}

func TestMultipackEndsAndSharesFrames(t *testing.T) {
	pack := func(frame, rest, links string) string {
		return `{"frames":{"` + frame + `":{"frame":{"x":0,"y":0,"w":1,"h":1}}},` + rest + `"meta":{"related_multi_packs":[` + links + `]}}`
	}
	l := assets.New(fixture.FS(map[string]string{
		"0.json": pack("a", `"animations":{"all":["c","a","b"]},`, `"1.json","0.json"`), "0.png": fixture.Letters("a"),
		"1.json": pack("b", "", `"0.json","/old/2.json"`), "1.png": fixture.Letters("b"),
		"2.json": pack("c", "", `"/old/0.json"`), "2.png": fixture.Letters("c"),
	}))
	for _, name := range []string{"0.json", "1.json", "2.json"} {
		if s := fixture.Must(l.Sheet(name)); len(s.Frames) != 3 || pictures(s.Animation("all").Frames) != "cab" {
			t.Errorf("%s: %+v", name, s)
		}
		if info := fixture.Must(l.Inspect(name)); info.Frames != 1 {
			t.Errorf("%s lists %d frames", name, info.Frames)
		}
	}
}

func TestStaleImagePaths(t *testing.T) {
	for ref, actual := range map[string]string{
		"../img/a.png": "img/a.png", `..\\img\\a.png`: "img/a.png", "a.png?v=3": "art/a.png", "gone/a.png": "art/a.png",
		`C:\\Users\\kim\\a.png`: "art/a.png", "/home/kim/pages/a.png": "art/pages/a.png", "../../../a.png": "art/a.png",
		"A.PNG": "art/a.png", "a.psd": "art/a.png", "sprites.png": "art/hero.sheet.png", "": "art/hero.png",
	} {
		s, err := assets.New(fixture.FS(map[string]string{
			"art/hero.sheet.json": `{"frames":[],"meta":{"image":"` + ref + `"}}`, actual: fixture.Letters("y"), "a.png": fixture.Letters("n"),
		})).Sheet("art/hero.sheet.json")
		if err != nil || fixture.Picture(s.Pages[0]) != "y" {
			t.Errorf("%q did not find %s: %v", ref, actual, err)
		}
	}
}

func TestBrokenSheetsNameThePlace(t *testing.T) {
	const meta = `"meta":{"image":"page.png"}}`
	for text, want := range map[string]string{
		"":                      "s.txt:1:1: not a sprite sheet",
		"hello\n":               "s.txt:1:1: not a sprite sheet",
		"{\n\"frames\": [,]}":   "s.txt:2:12: invalid character ','",
		"{\"frames\":[1,2]}":    "s.txt:1:11: \"frames\" is not a list",
		"{\"frames\":[\n{}]}":   `s.txt:2:1: "frame" is missing`,
		"{\n\"caf\xe9\":1}":     "s.txt:2:5: byte 0xe9 is not UTF-8",
		"<TextureAtlas>\n<a>":   "s.txt:2:4: unexpected EOF",
		"<svg/>":                "<svg>",
		"page.png\na\nxy: 1\n":  `s.txt:2:1: "size" is missing`,
		"p\na\nbounds:1,2,x,4":  "s.txt:3:1: bounds is",
		"p\na\nbounds:1,2,-3,4": "s.txt:2:1: frame \"a\" has a negative",
		"{\"frames\":[{\"frame\":{\"x\":0,\"y\":0,\"h\":1,\n\"w\":\"1,5\"}}]}":        `s.txt:2:5: w is "1,5"`,
		"{\"frames\":{\"a\":\n{\"frame\":{\"x\":9,\"y\":0,\"w\":2,\"h\":1}}}," + meta: `s.txt:2:1: "a": texture: frame`,
		"{\"frames\":[],\"meta\":{\"image\":\n\"no.png\"}}":                           `s.txt:2:1: cannot find "no.png"`,
		"{\"frames\":[],\"animations\":{\"run\":\n[\"a\"]}," + meta:                   `s.txt:2:1: animation "run" has the frame "a"`,
		"{\"frames\":[],\"meta\":{\"frameTags\":[\n{\"from\":0,\"to\":0}]}}":          "s.txt:2:1: tag",
		"{\"frames\":[],\"meta\":{\"related_multi_packs\":[\n\"../x.json\"]}}":        `s.txt:2:1: cannot find "../x.json"`,
		`{"a":` + strings.Repeat("[", 300) + strings.Repeat("]", 300) + "}":           "limit of 256 levels",
		strings.Repeat("<a>", 300): "limit of 256 levels",
	} {
		_, err := loadSheet(text)
		fixture.WantError(t, err, want)
	}
}

func TestCropShowsThatPartOfAnyFrame(t *testing.T) {
	source := fixture.Must(assets.New(sheetFS("")).Texture("page.png")).Source()
	random.Check(t, 100, func(rng random.Source) {
		f := texture.Frame{Rect: geom.R(1, 0, 5, 3), Rotation: texture.Rotation(2 * rng.Between(0, 7)), Size: mgl32.Vec2{8, 8}, Trim: geom.R(1, 2, 5, 3)}
		if f.Rotation.Sideways() {
			f.Trim.W, f.Trim.H = 3, 5
		}
		whole := fixture.Must(source.Cut(f))
		x, y, w, h := rng.Between(-1, 7), rng.Between(-1, 7), rng.Between(1, 8), rng.Between(1, 8)
		part := fixture.Must(whole.Crop(geom.R(float32(x), float32(y), float32(w), float32(h))))
		for i := range w * h {
			if got, want := fixture.Pixel(part, i%w, i/w), fixture.Pixel(whole, x+i%w, y+i/w); got != want {
				t.Fatalf("pixel %d is %v, want %v", i, got, want)
			}
		}
	})
}

func TestGrid(t *testing.T) {
	tex := fixture.Must(assets.New(fixture.FS(map[string]string{"a.png": fixture.Letters("abcde fghij")})).Texture("a.png"))
	if got := pictures(fixture.Must(assets.Grid(tex, 2, 1))); got != "abcdfghi" {
		t.Errorf("got %q", got)
	}
	if _, err := assets.Grid(tex, 0, 1); err == nil {
		t.Error("cells of no width were accepted")
	}
}

func bigSheet(frames int) fstest.MapFS {
	var entries, names []string
	for i := range frames {
		entries, names = append(entries, fmt.Sprintf(`"f%d":{%s}`, i, jsonFrame)), append(names, fmt.Sprintf(`"f%d"`, i))
	}
	return sheetFS(`{"frames":{` + strings.Join(entries, ",\n") + `},"animations":{"all":[` + strings.Join(names, ",") + `]},"meta":{"image":"page.png"}}`)
}

func TestSheetCostIsLinear(t *testing.T) {
	cost := func(frames int) (count, size uint64) {
		fsys := bigSheet(frames)
		return fixture.Cost(func() {
			if s := fixture.Must(assets.New(fsys).Sheet("s.txt")); len(s.Animation("all").Frames) != frames {
				t.Errorf("%d frames gave %d", frames, len(s.Frames))
			}
		})
	}
	smallCount, smallSize := cost(500)
	if count, size := cost(5000); count > 11*smallCount || size > 12*smallSize {
		t.Errorf("500 frames take %d allocations and %d bytes, and 5,000 take %d and %d", smallCount, smallSize, count, size)
	}
}

func BenchmarkSheet(b *testing.B) {
	for _, frames := range []int{500, 5000} {
		b.Run(fmt.Sprint(frames), func(b *testing.B) {
			fsys := bigSheet(frames)
			b.ReportAllocs()
			for b.Loop() {
				fixture.Must(assets.New(fsys).Sheet("s.txt"))
			}
		})
	}
}

func FuzzSheet(f *testing.F) {
	for _, text := range sheets {
		f.Add(text)
	}
	f.Add(aseprite)
	f.Fuzz(func(t *testing.T, text string) {
		s, err := loadSheet(text)
		if err != nil {
			fixture.WantError(t, err, "s.txt")
			return
		}
		for _, a := range s.Animations {
			if len(a.Frames) == 0 || len(a.Frames) != len(a.Durations) || slices.Contains(a.Frames, nil) {
				t.Errorf("broken animation %+v", a)
			}
		}
	})
}
