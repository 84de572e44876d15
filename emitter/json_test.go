package emitter_test

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"

	"github.com/warren2d/warren/emitter"
	rt "github.com/warren2d/warren/internal/testkit/rendertest"
)

func load(text string) (emitter.Settings, error) {
	return emitter.Load(fstest.MapFS{"fx.json": {Data: []byte(text)}}, "fx.json")
}

// stored has every field. Games keep such files, so it must always be read as it is here.
const stored = `{"rate":40,"bursts":[{"count":9,"at":0.5,"every":2,"times":3}],"duration":8,"warmUp":1,"seed":7,"space":"world",` +
	`"shape":{"kind":"ellipse","width":20,"height":10,"hollow":1},"life":[0.5,1],"speed":30,"direction":-1.57,"spread":0.4,` +
	`"outward":true,"gravity":[0,90],"drag":0.1,"size":[1,2],"rotation":[0,6],"spin":-1,"align":true,"colors":["#00ff08"],` +
	`"sizeOverLife":[1,0],"colorOverLife":["#ffe080","#ff4000"],"alphaOverLife":[0,1,0],"frameRate":12,"randomFrame":true}`

var asStored = emitter.Settings{
	Rate: 40, Bursts: []emitter.Burst{{Count: 9, At: 0.5, Every: 2, Times: 3}}, Duration: 8, WarmUp: 1, Seed: 7, Space: emitter.World,
	Shape: emitter.Shape{Kind: emitter.Ellipse, Width: 20, Height: 10, Hollow: 1}, Life: emitter.Range{0.5, 1}, Speed: emitter.Range{30, 30},
	Direction: -1.57, Spread: 0.4, Outward: true, Gravity: [2]float32{0, 90}, Drag: 0.1, Size: emitter.Range{1, 2}, Rotation: emitter.Range{0, 6},
	Spin: emitter.Range{-1, -1}, Align: true, Colors: []emitter.Color{0xff08}, SizeOverLife: []float32{1, 0},
	ColorOverLife: []emitter.Color{0xffe080, 0xff4000}, AlphaOverLife: []float32{0, 1, 0}, FrameRate: 12, RandomFrame: true,
}

func TestTheStoredForm(t *testing.T) {
	written, err := json.Marshal(asStored)
	rt.Must(t, err)
	if string(written) != stored {
		t.Errorf("it is written as %s", written)
	}
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(stored)
	rt.Must(t, err)
	for _, text := range []string{stored, "\uFEFF" + stored + "\r\n", wide, strings.Replace(stored, "#ffe080", "#FFE080", 1)} {
		read, err := load(text)
		rt.Must(t, err)
		if !reflect.DeepEqual(read, asStored) {
			t.Errorf("it is read as %+v", read)
		}
	}
}

func TestSettingsSurviveJSON(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 3))
	for range 200 {
		want := randomSettings(random)
		text, err := json.MarshalIndent(want, "", "\t")
		rt.Must(t, err)
		var got emitter.Settings
		rt.Must(t, json.Unmarshal(text, &got))
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("%s is read as %+v", text, got)
		}
	}
}

func TestABadFileNamesItsFault(t *testing.T) {
	for text, words := range map[string]string{
		`{"rat": 1}`:                                     `fx.json: emitter: json: unknown field "rat"`,
		`{"shape": {"radius": 1}}`:                       `unknown field "radius"`,
		`{"rate": "fast"}`:                               "rate: it must be a number, not string",
		`{"rate": 1e99}`:                                 "rate: it must be a number",
		`{"rate": -1}`:                                   "rate: -1 is not between 0 and 10000000",
		`{"life": [2, 1]}`:                               "life: its least, 2, is above its most, 1",
		`{"life": [1]}`:                                  "life: it must be a number or [least, most]",
		`{"life": 601}`:                                  "life: 601 is not between 0 and 600",
		`{"gravity": [9]}`:                               "gravity: it must be [x, y]",
		`{"gravity": 9}`:                                 "gravity: it must be [x, y]",
		`{"space": "screen"}`:                            "space: it must be one of local, world",
		`{"space": 1}`:                                   "space: it must be one of local, world",
		`{"shape": {"kind": "star"}}`:                    "shape.kind: it must be one of point, line",
		`{"shape": {"width": 9}}`:                        "shape.kind: a point has no size",
		`{"colors": ["red"]}`:                            "colors: it must be a colour",
		`{"colorOverLife": ["#ff000080"]}`:               "colorOverLife: it must be a colour",
		`{"alphaOverLife": [255]}`:                       "alphaOverLife: 255 is not between 0 and 1",
		`{"spread": 360}`:                                "spread: 360 is not between 0 and 6.",
		`{"seed": -1}`:                                   "seed: it must be a whole number",
		`{"bursts": [{}, {"count": -1}]}`:                "bursts[1].count: -1",
		`{"bursts": [{"times": 2}]}`:                     "bursts[0].every",
		`{"bursts": [{"count": 1.5}]}`:                   "bursts.count: it must be a whole number",
		`{"rate": 1e6, "life": 3}`:                       "3000000 particles alive, over the limit of 2000000",
		`{"bursts": [{"count": 1000000, "every": 0.1}]}`: "over the limit of 2000000",
		"{\n\"rate\": 1,\n}":                             "line 3",
		`[]`:                                             "must be an object",
		``:                                               "unexpected end",
		`{"sizeOverLife": [` + strings.Repeat("1,", 256) + `1]}`: "sizeOverLife: it has 257 entries, over the limit of 256",
		strings.Repeat(" ", emitter.MaxFileBytes) + "{}":         "over the limit of 1048576 bytes",
	} {
		_, err := load(text)
		if err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("%.60s gives %v", text, err)
		}
	}
}

func TestNoNumberMayBeNaN(t *testing.T) {
	var visit func(settings *emitter.Settings, field reflect.Value, name string)
	visit = func(settings *emitter.Settings, field reflect.Value, name string) {
		switch field.Kind() {
		case reflect.Float32:
			was := field.Float()
			field.SetFloat(math.NaN())
			_, err := emitter.New(*settings)
			rt.ErrorSays(t, err, name+": NaN")
			field.SetFloat(was)
		case reflect.Struct:
			for about, inner := range field.Fields() {
				tag, _, _ := strings.Cut(about.Tag.Get("json"), ",")
				visit(settings, inner, tag)
			}
		case reflect.Array, reflect.Slice:
			for i := range field.Len() {
				visit(settings, field.Index(i), name)
			}
		}
	}
	settings, err := load(stored)
	rt.Must(t, err)
	visit(&settings, reflect.ValueOf(&settings).Elem(), "")
}

func TestAFailedReadChangesNothing(t *testing.T) {
	settings, err := load(stored)
	rt.Must(t, err)
	rt.ErrorSays(t, json.Unmarshal([]byte(`{"sizeOverLife": [5], "bursts": [{"count": 1}], "drag": -1}`), &settings), "drag")
	if !reflect.DeepEqual(settings, asStored) {
		t.Errorf("they are now %+v", settings)
	}
}
