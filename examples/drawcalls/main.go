// Command drawcalls prints how many draw calls typical scenes take, and why their batches end.
// It needs no GPU. With -backend it counts on a real one, and -screenshot saves the last scene.
package main

import (
	"flag"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"io"
	"log"
	"maps"
	"os"
	"runtime"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/adaptor/record"
	"github.com/warren2d/warren/app"
	"github.com/warren2d/warren/app/appflags"
	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

const sprites = 1024

type sample struct {
	name                    string
	sources, frames, groups int
	blends                  []blend.Mode
}

var samples = []sample{
	{"one atlas of 64 frames", 1, 64, 1, nil},
	{"17 loose textures", 17, 1, 1, nil},
	{"64 loose textures", 64, 1, 1, nil},
	{"256 loose textures", 256, 1, 1, nil},
	{"normal and add, interleaved", 1, 1, 1, []blend.Mode{blend.Normal, blend.Add}},
	{"normal and screen, interleaved", 1, 1, 1, []blend.Mode{blend.Normal, blend.Screen}},
	{"32 render groups", 8, 1, 32, nil},
}

func (s sample) build() (*scene.Container, error) {
	var textures []*texture.Texture
	for i := range s.sources {
		img := image.NewRGBA(image.Rect(0, 0, 16*s.frames, 16))
		draw.Draw(img, img.Rect, image.NewUniform(color.RGBA{uint8(60 + i*37%190), uint8(60 + i*91%190), 200, 255}), image.Point{}, draw.Src)
		whole, err := texture.New(img, nil)
		if err != nil {
			return nil, err
		}
		for f := range s.frames {
			frame, err := whole.Source().Cut(texture.Frame{Rect: geom.R(float32(16*f), 0, 16, 16)})
			if err != nil {
				return nil, err
			}
			textures = append(textures, frame)
		}
	}
	root := scene.NewContainer()
	for range s.groups {
		group := scene.NewContainer()
		group.SetRenderGroup(s.groups > 1)
		root.AddChild(group)
	}
	for i := range sprites {
		sprite := scene.NewSprite(textures[i%len(textures)])
		sprite.SetPosition(float32(i%32*18), float32(i/32*18))
		if s.blends != nil {
			sprite.SetBlendMode(s.blends[i%len(s.blends)])
		}
		root.ChildAt(i * s.groups / sprites).Base().AddChild(sprite)
	}
	return root, nil
}

// describe returns a frame's draw calls, and its breaks by reason.
func describe(r *warren.Renderer) string {
	counts := map[string]int{}
	for _, b := range r.Breaks() {
		counts[b.Reason.String()]++
	}
	var reasons []string
	for _, reason := range slices.Sorted(maps.Keys(counts)) {
		reasons = append(reasons, fmt.Sprintf("%d x %s", counts[reason], reason))
	}
	return fmt.Sprintf("%d\t%s", r.Stats().DrawCalls, strings.Join(reasons, ", "))
}

// measure plays the samples, one a frame.
func measure(flags appflags.Flags, noAtlas bool) (cells []string, err error) {
	config := app.Config{Title: "Draw calls", Width: 576, Height: 576, Scaling: app.Letterbox, Options: warren.Options{NoAtlas: noAtlas}}
	if flags.Backend == "" && flags.Screenshot == "" {
		config.Adaptor = record.New()
	}
	flags.Frames = max(flags.Frames, len(samples))
	err = flags.Run(config, app.Game{
		Update: func(a *app.App, _ float32) (err error) {
			a.Renderer.ReportBreaks(true)
			if a.Frame() < len(samples) {
				a.Stage, err = samples[a.Frame()].build()
			}
			return err
		},
		AfterRender: func(a *app.App) error {
			cells = append(cells, describe(a.Renderer))
			return nil
		},
	})
	return cells, err
}

func report(out io.Writer, flags appflags.Flags) error {
	loose, err := measure(flags, true)
	if err != nil {
		return err
	}
	packed, err := measure(flags, false)
	if err != nil {
		return err
	}
	if runtime.GOOS == "js" {
		return printForPage(out, loose, packed)
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "%d sprites\tunbatched\tbatched\tbreaks\twith the atlas\tbreaks\n", sprites)
	for i, s := range samples[:min(len(samples), len(loose), len(packed))] {
		fmt.Fprintf(table, "%s\t%d\t%s\t%s\n", s.name, sprites, loose[i], packed[i])
	}
	return table.Flush()
}

// printForPage prints two tables that are narrow enough for a phone. The page lays out lines with tabs.
func printForPage(out io.Writer, loose, packed []string) error {
	var text strings.Builder
	table := func(heading string, cells []string) {
		fmt.Fprintf(&text, "%d sprites %s\tDraw calls\tBatches end at\n", sprites, heading)
		for i, s := range samples[:min(len(samples), len(cells))] {
			fmt.Fprintf(&text, "%s\t%s\n", s.name, cells[i])
		}
		text.WriteString("\n")
	}
	table("with the atlas", packed)
	table("without it", loose)
	_, err := io.WriteString(out, text.String())
	return err
}

func main() {
	flags := appflags.Register(flag.CommandLine)
	flag.Parse()
	if err := report(os.Stdout, *flags); err != nil {
		log.Fatal(err)
	}
}
