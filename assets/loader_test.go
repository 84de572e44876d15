package assets_test

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"github.com/warren2d/warren/assets"
	"github.com/warren2d/warren/assets/internal/fixture"
	"github.com/warren2d/warren/internal/texstate"
	"github.com/warren2d/warren/texture"
)

// studio is a file system that can be edited while in use, and that counts and can hold up reads.
type studio struct {
	mu    sync.Mutex
	files fstest.MapFS
	opens map[string]int
	gate  chan struct{} // if set, each Open takes a value from it
}

func newStudio(files map[string]string) *studio {
	return &studio{files: fixture.FS(files), opens: map[string]int{}}
}

func (s *studio) Open(name string) (fs.File, error) {
	s.mu.Lock()
	s.opens[name]++
	f, err := s.files.Open(name)
	s.mu.Unlock()
	if s.gate != nil {
		<-s.gate
	}
	return f, err
}

func (s *studio) save(name, data string) {
	time.Sleep(time.Second) // of synctest's clock
	s.mu.Lock()
	defer s.mu.Unlock()
	s.files[name] = &fstest.MapFile{Data: []byte(data), ModTime: time.Now()}
}

// settle plays enough frames for every change to be noticed.
func settle(l *assets.Loader) (changed []string, errs []error) {
	for range 100 {
		names, err := l.Reload()
		changed = append(changed, names...)
		if err != nil {
			errs = append(errs, err)
		}
		time.Sleep(time.Second / 60)
	}
	return changed, errs
}

func sheetOf(image string, x int) string {
	return fmt.Sprintf(`{"frames":{"f":{"frame":{"x":%d,"y":0,"w":1,"h":1}}},"animations":{"run":["f"]},"meta":{"image":%q,"scale":"1"}}`, x, image)
}

func TestEqualOptionsShareASource(t *testing.T) {
	files := newStudio(map[string]string{"a.png": page, "a@1.5x.png": page, "s.json": sheetOf("a.png", 0)})
	l := assets.New(files)
	plain := fixture.Must(l.Texture("a.png"))
	if fixture.Must(l.With(texture.Options{Resolution: 1}).Texture("./a.png")) != plain || fixture.Must(l.Sheet("s.json")).Pages[0] != plain || files.opens["a.png"] != 1 {
		t.Errorf("a.png was not shared, and was opened %d times", files.opens["a.png"])
	}
	nearest := fixture.Must(l.With(texture.Options{Filter: texture.Nearest}).Sheet("s.json")).Pages[0]
	if nearest.Source() == plain.Source() || nearest.Source().Options().Filter != texture.Nearest {
		t.Error("the options were ignored")
	}
	if height := fixture.Must(l.Texture("a@1.5x.png")).Height(); height != 2 {
		t.Errorf("3 pixels at @1.5x are %v high", height)
	}
}

func TestRefusals(t *testing.T) {
	sized := func(width, height uint32) string {
		file := []byte(fixture.Blank(1, 1))
		binary.BigEndian.PutUint32(file[16:], width)
		binary.BigEndian.PutUint32(file[20:], height)
		binary.BigEndian.PutUint32(file[29:], crc32.ChecksumIEEE(file[12:29]))
		return string(file)
	}
	l := assets.New(fixture.FS(map[string]string{
		"wide.png": sized(20000, 1), "huge.png": sized(16000, 16000), "cut.png": page[:50], "text.png": "hello", "dir/a": "", "x.json": "{}",
		"a.jpg": "\xff\xd8\xff\xe0", "a.gif": "GIF89a", "a.webp": "RIFF....WEBP", "font.json": `{"chars":[]}`,
	}))
	for name, want := range map[string]string{
		"wide.png": "limit of 16384", "huge.png": "limit of 134217728", "cut.png": "IDAT chunk is cut short", "text.png": "not a PNG", "x.json": "known format",
		"no.png": "does not exist", "dir": "not a regular file", "../a.png": "inside the file system", "/a.png": "inside the file system",
		"a.jpg": `assets/jpeg"`, "a.gif": `assets/gif"`, "a.webp": `assets/webp"`, "a.ttf": `assets/font"`, "font.json": `assets/bmfont"`, "a.tmx": `assets/tiled"`,
	} {
		_, size := fixture.Cost(func() { fixture.WantError(t, l.Preload(t.Context(), name).Wait(), name, want) })
		if size > 1<<20 {
			t.Errorf("refusing %s took %d bytes", name, size)
		}
	}
}

func TestLargeFileIsRefusedUnread(t *testing.T) {
	dir := t.TempDir()
	f := fixture.Must(os.Create(filepath.Join(dir, "a.png")))
	if err := errors.Join(f.Truncate(assets.MaxFileSize+1), f.Close()); err != nil {
		t.Fatal(err)
	}
	if _, size := fixture.Cost(func() {
		_, err := assets.New(os.DirFS(dir)).Texture("a.png")
		fixture.WantError(t, err, "limit of 268435456 bytes")
	}); size > 1<<20 {
		t.Errorf("it took %d bytes", size)
	}
}

func TestUnloadKeepsWhatIsInUse(t *testing.T) {
	l := assets.New(fixture.FS(map[string]string{"a.png": page, "1.json": sheetOf("a.png", 0), "2.json": sheetOf("a.png", 1), "bad.json": sheetOf("a.png", 99)}))
	for _, order := range [][]string{{"1.json", "2.json", "a.png"}, {"a.png", "2.json", "1.json"}} {
		source := fixture.Must(l.Sheet("1.json")).Pages[0].Source()
		fixture.Must(l.Sheet("2.json"))
		fixture.Must(l.Texture("a.png"))
		_, err := l.Sheet("bad.json")
		fixture.WantError(t, err, "bad.json")
		for i, name := range order {
			l.Unload(name, "unknown")
			if source.Destroyed() != (i == 2) {
				t.Errorf("after unloading %v, destroyed is %v", order[:i+1], source.Destroyed())
			}
		}
	}
}

func TestPreloadIsParallelAndCancels(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		files, names := newStudio(nil), []string(nil)
		for i := range 1000 {
			names = append(names, fmt.Sprintf("%d.png", i))
			files.save(names[i], page)
		}
		files.gate = make(chan struct{})
		l := assets.New(files)
		ctx, cancel := context.WithCancel(t.Context())
		b := l.Preload(ctx, names...)
		synctest.Wait()
		if len(files.opens) < 6 || b.Progress() != 0 || b.Done() {
			t.Errorf("%d files are open, and the progress is %v", len(files.opens), b.Progress())
		}
		for range 250 {
			files.gate <- struct{}{}
		}
		synctest.Wait()
		if b.Progress() != 0.25 {
			t.Errorf("the progress is %v", b.Progress())
		}
		// This waits for a load that is about to be cancelled, and has to take it over.
		taken := make(chan error)
		go func() { _, err := l.Texture(names[250]); taken <- err }()
		synctest.Wait()
		cancel()
		close(files.gate)
		if err := b.Wait(); !errors.Is(err, context.Canceled) || !b.Done() || b.Progress() == 1 || len(files.opens) == len(names) {
			t.Errorf("got %v at %v", err, b.Progress())
		}
		if err := <-taken; err != nil {
			t.Error(err)
		}
		again := l.Preload(t.Context(), append(names, "no.png")...)
		if err := again.Wait(); !errors.Is(err, fs.ErrNotExist) || again.Progress() != 1 || files.opens[names[0]] != 1 {
			t.Errorf("got %v at %v, with %d opens", err, again.Progress(), files.opens[names[0]])
		}
	})
}

func TestCyclesBetweenFormatsEnd(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var follow func(*assets.Loader, string) (int, error)
		follow = assets.Register(assets.Format[int]{Load: func(l *assets.Loader, name string) (int, error) {
			time.Sleep(time.Second) // until both ends have begun
			return follow(l, string(fixture.Must(l.ReadFile(name))))
		}})
		l := assets.New(fixture.FS(map[string]string{"a": "b", "b": "a", "c": "c"}))
		var all sync.WaitGroup
		for _, name := range []string{"a", "b", "c"} {
			all.Go(func() { _, err := follow(l, name); fixture.WantError(t, err, "refers back") })
		}
		all.Wait()
	})
}

func TestReloadChangesArtInPlace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		files := newStudio(map[string]string{"a.png": fixture.Letters("ab"), "s.json": sheetOf("a.png", 0), "still.png": page})
		l := assets.New(files)
		sheet, still := fixture.Must(l.Sheet("s.json")), fixture.Must(l.Texture("still.png"))
		frame, run := sheet.Texture("f"), sheet.Animation("run")
		for _, step := range []struct{ name, data, changed, shows, err string }{
			{"unused", "", "", "a", ""},
			{"a.png", fixture.Letters("cd"), "a.png s.json", "c", ""},
			{"s.json", sheetOf("a.png", 1), "s.json", "d", ""},
			{"s.json", `{"fra`, "", "d", "s.json:1:5"},
			{"s.json", sheetOf("b.png", 1), "", "d", `cannot find "b.png"`},
			{"b.png", fixture.Letters("ef"), "s.json", "f", ""},
			{"a.png", fixture.Letters("xx"), "", "f", ""},
			{"b.png", fixture.Letters("gh"), "b.png s.json", "h", ""},
		} {
			files.save(step.name, step.data)
			changed, errs := settle(l)
			if got := strings.Join(changed, " "); got != step.changed || fixture.Picture(frame) != step.shows || len(errs) != min(len(step.err), 1) {
				t.Fatalf("%+v: changed %q, shows %q, errors %v", step, got, fixture.Picture(frame), errs)
			}
			if len(errs) > 0 {
				fixture.WantError(t, errs[0], step.err)
			}
			if fixture.Must(l.Sheet("s.json")) != sheet || sheet.Texture("f") != frame || sheet.Animation("run") != run || !slices.Equal(run.Frames, []*texture.Texture{frame}) {
				t.Fatalf("%+v: the game's pointers went stale", step)
			}
		}
		l.Unload("s.json")
		if !frame.Source().Destroyed() || texstate.Version(still) != 0 {
			t.Error("the new image outlived its sheet, or an unchanged one was replaced")
		}
		settle(l)
	})
}

func TestReloadAllocatesNothingBetweenScans(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := assets.New(sheetFS(""))
		fixture.Must(l.Texture("page.png"))
		settle(l)
		if allocs := testing.AllocsPerRun(1000, func() { fixture.Must(l.Reload()) }); allocs != 0 {
			t.Errorf("%v allocations a call", allocs)
		}
	})
}
