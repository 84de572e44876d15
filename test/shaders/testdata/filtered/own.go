//go:build own

package main

import (
	"log"

	"github.com/warren2d/warren/shaders"
)

func init() { log.Print(shaders.Parse(shaders.Source{})) }
