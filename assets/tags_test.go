package assets_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/warren2d/warren/assets"
	"github.com/warren2d/warren/assets/internal/fixture"
	"github.com/warren2d/warren/internal/testkit/random"
)

const alphabet = "abcdefghijklmnopqrstuvwxyz"

// export writes Aseprite's JSON. The frames show a, b, c and so on, and a tag is like "run 2 5".
// The keys of a hash go in the order that reorder leaves.
func export(names []string, tags, meta string, reorder func([]string)) string {
	var frames, entries []string
	for i, name := range names {
		rect := fmt.Sprintf(`"frame":{"x":%d,"y":0,"w":1,"h":1}}`, i%len(alphabet))
		if reorder == nil {
			frames = append(frames, fmt.Sprintf(`{"filename":%q,%s`, name, rect))
		} else {
			frames = append(frames, fmt.Sprintf(`%q:{%s`, name, rect))
		}
	}
	for tag := range strings.SplitSeq(tags, ",") {
		f := strings.Fields(tag)
		entries = append(entries, fmt.Sprintf(`{"name":%q,"from":%s,"to":%s}`, f[0], f[1], f[2]))
	}
	list := "[" + strings.Join(frames, ",") + "]"
	if reorder != nil {
		reorder(frames)
		list = "{" + strings.Join(frames, ",") + "}"
	}
	return `{"frames":` + list + `,"meta":{` + meta + `"image":"page.png","frameTags":[` + strings.Join(entries, ",") + `]}}`
}

var alphabetPage = fixture.Letters(alphabet)

func loadExport(file, text string) (*assets.Sheet, error) {
	return assets.New(fixture.FS(map[string]string{file: text, "page.png": alphabetPage})).Sheet(file)
}

func played(s *assets.Sheet) string {
	var all []string
	for _, a := range s.Animations {
		all = append(all, a.Name+"="+pictures(a.Frames))
	}
	return strings.Join(all, " ")
}

// counted returns names with the numbers in each pattern like "run:%d 0 1 2", where ~ is a space.
func counted(patterns ...string) (names []string) {
	for _, pattern := range patterns {
		fields := strings.Fields(pattern)
		for _, number := range fields[1:] {
			names = append(names, strings.NewReplacer("%d", number, "~", " ").Replace(fields[0]))
		}
	}
	return names
}

func TestTagsFindTheirFrames(t *testing.T) {
	for _, c := range []struct {
		what       string
		names      []string
		tags, want string
		file, meta string
		ordered    bool // only the order of the file can tell
	}{
		{what: "one sprite", names: counted("h~%d.aseprite 0 1 2 3 4 5 6 7 8 9 10"), tags: "all 0 10,end 9 10", want: "all=abcdefghijk end=jk"},
		{what: "counted from 1", names: counted("h%d 001 002 003"), tags: "x 0 0,y 1 2", want: "x=a y=bc"},
		{what: "empty frames left out", names: counted("h~%d.ase 1 2 5 6"), tags: "x 0 2,y 3 4,z 4 6", want: "x=ab z=cd"},
		{what: "last frames left out", names: counted("h~%d.ase 0 1 2"), tags: "x 0 0,y 1 4", want: "x=a y=bc"},
		{what: "a range of frames", names: counted("h~%d.ase 4 5"), tags: "x 0 1,y 4 5,z 6 7", want: "y=ab"},
		{what: "one tag, named", names: counted("h~#y~%d.ase 0 1"), tags: "x 0 1,y 2 3,z 4 5", want: "y=ab"},
		{what: "one tag, by length", names: counted("h~%d.ase 0 1 2"), tags: "x 0 1,y 2 4,hit 3 3,z 5 5", want: "y=abc hit=b"},
		{what: "one tag, by file", file: "hero_Walk-Up.json", names: counted("h~%d.ase 0 1"), tags: "walk 0 1,WalkUp 2 3,z 4 5", want: "WalkUp=ab"},
		{what: "one tag of several alike", names: counted("h~%d.ase 0 1"), tags: "x 0 1,y 2 2,z 3 4", want: "x=ab z=ab"},
		{what: "split tags", names: counted("h~#x~%d.ase 0 1 2", "h~#y~%d.ase 0 1"), tags: "x 1 3,y 3 4", want: "x=abc y=de"},
		{what: "nested tags in names", names: counted("all:%d 0 3", "in:%d 0 1"), tags: "all 0 3,in 1 2", want: "all=acdb in=cd"},
		{
			what: "sprites, by tag", names: counted("fly:%d 0 1", "sit:%d 0", "hop:%d 0 1", "dust_:%d 0 1", "run2:%d 0 1"),
			tags: "fly 0 1,sit 0 0,hop 1 2,run2 0 1", want: "fly=ab sit=c hop=de run2=hi",
		},
		{what: "sprites with the same tags", names: counted("cat_idle_%d 0 1", "dog_idle_%d 0 1"), tags: "idle 0 1,idle 0 1", want: "idle=ab idle=cd", ordered: true},
		{
			what: "sprites, by title", names: slices.Concat(counted("cat~%d.ase 0 1 2"), []string{"rock.ase"}, counted("dog~%d.ase 0 1", "owl~%d.ase 0 1 2 3")),
			tags: "all 0 2,x 0 1,y 2 2,z 0 0,w 1 3", want: "all=abc x=ab y=c z=g w=hij", ordered: true,
		},
		{what: "sprites in the tags' names", names: counted("cat~%d.ase 0 1", "dog~%d.ase 0 1"), tags: "dog_run 0 1", want: "dog_run=cd"},
		{what: "a sprite named like a tag", names: counted("run~%d.ase 0 1", "dog~%d.ase 0 1 2 3"), tags: "run 0 1,x 0 0,y 1 3", want: "run=ab x=c y=def", ordered: true},
		{what: "sprites that end empty", names: counted("cat~%d.ase 0 1", "dog~%d.ase 0 1"), tags: "x 0 2,y 0 2", want: "x=ab y=cd", ordered: true},
		{what: "split layers", names: counted("h~(body)~%d.ase 0 1", "h~(hat)~%d.ase 0 1"), tags: "x 0 1", want: "x=ab", ordered: true},
		{what: "listed layers", meta: `"layers":[{"name":"body"},{"name":"hat"}],`, names: counted("h-body-%d.ase 0 1", "h-hat-%d.ase 0 1"), tags: "x 0 1", want: "x=ab", ordered: true},
		{what: "names with no numbers", names: []string{"x", "x", "y", "y", "y"}, tags: "x 0 1,y 2 4", want: "x=ab y=cde", ordered: true},
		{what: "ranges over the whole file", names: counted("p%d 0 1", "q%d 0 1 2 3 4"), tags: "x 0 1,y 2 6", want: "x=ab y=cdefg", ordered: true},
	} {
		check := func(form string, reorder func([]string)) {
			file := c.file
			if file == "" {
				file = "_.json"
			}
			s, err := loadExport(file, export(c.names, c.tags, c.meta, reorder))
			if err != nil {
				t.Errorf("%s, %s: %v", c.what, form, err)
			} else if played(s) != c.want {
				t.Errorf("%s, %s: got %q, want %q", c.what, form, played(s), c.want)
			}
		}
		check("array", nil)
		check("hash", func([]string) {})
		if c.ordered {
			continue
		}
		check("sorted hash", slices.Sort)
		check("reversed hash", slices.Reverse)
		random.Check(t, 10, func(rng random.Source) {
			check("shuffled hash", func(keys []string) { rng.Shuffle(len(keys), func(i, j int) { keys[i], keys[j] = keys[j], keys[i] }) })
		})
	}
}

func TestReversedSpritesAreOrderedByThePage(t *testing.T) {
	s := fixture.Must(loadExport("_.json", export(counted("cat~%d.ase 0 1", "dog~%d.ase 0 1"), "x 0 1,y 0 1", "", slices.Reverse)))
	if played(s) != "x=ab y=cd" {
		t.Errorf("got %q", played(s))
	}
}

func TestTagsThatCannotBeToldAreRefused(t *testing.T) {
	_, err := loadExport("_.json", export(counted("cat~%d.ase 0 1", "dog~%d.ase 0 1"), "run 0 1", "", nil))
	fixture.WantError(t, err, `tag "run" may be of the sprite "cat" or of "dog"`, "--tagname-format")
	_, err = loadExport("_.json", export([]string{"p", "q"}, "x 0 0,y 1 4", "", nil))
	fixture.WantError(t, err, "their names do not say which")
}

func TestSlicesFollowTheExportedFrames(t *testing.T) {
	const slice = `"slices":[{"name":"s","keys":[{"frame":0,"bounds":{"x":0,"y":0,"w":1,"h":1}},{"frame":5,"bounds":{"x":0,"y":0,"w":1,"h":1}},{"frame":9,"bounds":{"x":0,"y":0,"w":1,"h":1}}]}],`
	keys := fixture.Must(loadExport("_.json", export(counted("h~%d.ase 4 5"), "x 4 5,y 6 9", slice, slices.Reverse))).Slice("s").Keys
	if got := fixture.Picture(keys[0].Texture) + fixture.Picture(keys[1].Texture) + fixture.Picture(keys[2].Texture); got != "ab<nil>" {
		t.Errorf("got %q", got)
	}
}

func TestManySpritesCostLinearly(t *testing.T) {
	fixture.WantLinear(t, 200, func(sprites int) func() {
		var names, tags []string
		for i := range sprites {
			names = append(names, counted(fmt.Sprintf("s%dx~%%d.ase 0 1 2", i))...)
			tags = append(tags, "x 0 0", "y 1 2")
		}
		text := export(names, strings.Join(tags, ","), "", nil)
		return func() {
			if s := fixture.Must(loadExport("_.json", text)); s.Animations[2*sprites-1].Frames[1] != s.Frames[3*sprites-1].Texture {
				t.Error("the last tag does not end on the last frame")
			}
		}
	})
}

func FuzzTags(f *testing.F) {
	f.Add("h 0.ase|h 1.ase|x:0|x:1|h (a) 0.ase", []byte{0, 1, 0, 0, 1, 3}, true)
	f.Add("x|x|y 3|y 7", []byte{0, 1, 2, 9}, false)
	f.Fuzz(func(t *testing.T, names string, ranges []byte, asHash bool) {
		tags := []string{"x 0 0"}
		for i := 0; i+1 < len(ranges); i += 2 {
			tags = append(tags, fmt.Sprintf("%c %d %d", "xyh"[i%3], ranges[i]%8, ranges[i]%8+ranges[i+1]%4))
		}
		var reorder func([]string)
		if asHash {
			reorder = slices.Sort
		}
		s, err := loadExport("_.json", export(strings.Split(names, "|"), strings.Join(tags, ","), "", reorder))
		if err != nil {
			fixture.WantError(t, err, "_.json")
			return
		}
		for _, a := range s.Animations {
			if len(a.Frames) == 0 || len(a.Frames) > 4 {
				t.Errorf("%s has %d frames", a.Name, len(a.Frames))
			}
		}
	})
}
