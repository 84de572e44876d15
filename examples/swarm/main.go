// Swarm is a survival game: one wizard against 20,000 monsters. It uses only Warren's public API.
//
//	        Keyboard       Mouse or touch                  Gamepad
//	Walk    WASD, arrows   hold where you want to go       left stick, d-pad
//	Blast   Space          right button, or the star       A
//	Pause   Escape, P      the button at the top right     Start
//
// Bolts and orbs attack by themselves. Gems bring levels, and levels bring more of both.
package main

import (
	"flag"
	"fmt"
	"io"
	"log"
	"os"

	"github.com/warren2d/warren/app"
	"github.com/warren2d/warren/app/appflags"
)

//go:generate go run ./makeart

const maxEnemies = 200_000

// options are the game's own flags.
type options struct {
	enemies  int
	handicap uint // health that the hero lacks at the start
	seed     uint64
	autoplay bool
	journal  io.Writer // told of each change of screen, if not nil
}

var config = app.Config{Title: "Swarm", Width: 1280, Height: 720, MaxResolution: 2}

func main() {
	log.SetFlags(0)
	var o options
	flag.IntVar(&o.enemies, "enemies", 20_000, "the size of the swarm")
	flag.UintVar(&o.handicap, "handicap", 0, "start with this much less than the full health of 100")
	flag.Uint64Var(&o.seed, "seed", 1, "the same seed and moves give the same game")
	flag.BoolVar(&o.autoplay, "autoplay", false, "let the computer play")
	verbose := flag.Bool("verbose", false, "print the score whenever the game starts, pauses or ends")
	common := appflags.Register(flag.CommandLine)
	flag.Parse()
	if flag.NArg() > 0 {
		log.Fatalf("swarm: unexpected argument %q", flag.Arg(0))
	}
	if o.enemies < 0 || o.enemies > maxEnemies {
		log.Fatalf("swarm: -enemies is %d, and must be from 0 to %d", o.enemies, maxEnemies)
	}
	if o.handicap >= fullHealth {
		log.Fatalf("swarm: -handicap is %d, and must be below %d", o.handicap, fullHealth)
	}
	if *verbose {
		o.journal = os.Stdout
	}
	g := &game{options: o}
	if err := common.Run(config, g.callbacks()); err != nil {
		log.Fatal(err)
	}
	fmt.Println(g.world.score)
}
