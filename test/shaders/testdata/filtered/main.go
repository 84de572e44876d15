// Filtered uses every one of Warren's own shaders, and has one of its own only with the tag own.
package main

import (
	"log"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/adaptor/gpu"
	"github.com/warren2d/warren/filters"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/shaders"
)

func main() {
	r, err := warren.NewRenderer(gpu.NewHeadless(), warren.Options{Width: 1, Height: 1})
	if err != nil {
		log.Fatal(err)
	}
	for _, program := range append(filters.Programs(), shaders.Effects()...) {
		log.Print(r.WarmUp(program))
	}
	stage := scene.NewContainer()
	stage.SetFilters(filters.NewBlur(2))
	log.Print(r.Render(stage))
}
