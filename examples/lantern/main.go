// Lantern is a short platformer: a rabbit carries fire through the night to a beacon that has gone out.
// It uses only Warren's public API, and is meant to be read. Start at game.go.
//
//	       Keyboard       Gamepad            Touch
//	Run    arrows, A, D   d-pad, left stick  the arrows
//	Jump   Space, Z       A                  the right button
//	Talk   Up, E          X                  the speech bubble
//	Bag    I, B           Y                  the bag
//	Pause  Escape         Start              the top right button
package main

import (
	"flag"
	"log"
	"os"

	"github.com/warren2d/warren/app"
	"github.com/warren2d/warren/app/appflags"
)

//go:generate go run ./makeart

// The size of the stage, in the art's pixels.
const stageW, stageH = 320, 180

func main() {
	log.SetFlags(0)
	g := &game{}
	flag.Uint64Var(&g.seed, "seed", 1, "the same seed and moves give the same game")
	flag.BoolVar(&g.autoplay, "autoplay", false, "let the computer play")
	place := flag.String("options", defaultStore(), "where the options are kept; empty for nowhere")
	verbose := flag.Bool("verbose", false, "print each change of screen")
	common := appflags.Register(flag.CommandLine)
	flag.Parse()
	if flag.NArg() > 0 {
		log.Fatalf("lantern: unexpected argument %q", flag.Arg(0))
	}
	if *verbose {
		g.journal = os.Stdout
	}
	g.loadOptions(store(*place))
	if err := common.Run(g.config(), g.callbacks()); err != nil {
		log.Fatal(err)
	}
}

func (g *game) config() app.Config {
	return app.Config{
		Title: "Lantern", Width: stageW, Height: stageH,
		Icon:       windowIcon(),
		Rendering:  app.PixelArt,
		Scaling:    app.Letterbox,
		Fullscreen: g.options.Fullscreen,
		Window: app.WindowConfig{
			Width: g.options.Zoom * stageW, Height: g.options.Zoom * stageH,
			MinWidth: stageW, MinHeight: stageH,
		},
	}
}
