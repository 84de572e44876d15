//go:build libraries

package manual

// These imports keep the libraries of docs/sound.md in go.mod. Nothing builds this file.
import (
	_ "github.com/ebitengine/oto/v3"
	_ "github.com/hajimehoshi/go-mp3"
)
