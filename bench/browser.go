package main

import (
	"cmp"
	"fmt"
	"slices"
)

func browserTable() {
	targets := map[string]string{"bunnies": "4x", "particles": "1x", "flyover": "None"}
	header("Workload", "PixiJS ms", "Warren ms", "Ratio", "Target")
	for _, w := range chosen(slices.Concat(games, flat)) {
		p, own := pixi(w), inChromium("bench/pixijs/warren.mjs", w)
		fmt.Printf("| `%s` | %s | %s | %.1fx | %s |\n", w.name, ms(p.MS), ms(own.MS), p.MS/own.MS, cmp.Or(targets[w.name], "2x"))
	}
}
