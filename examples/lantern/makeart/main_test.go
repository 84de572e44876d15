package main

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

// Only text is compared, as compressed bytes may change with the version of Go.
func TestTheArtIsCurrent(t *testing.T) {
	for name, made := range makeFiles() {
		kept, err := os.ReadFile(filepath.Join("..", "art", name))
		if err != nil {
			t.Error(err)
			continue
		}
		isText := !bytes.Contains(made, []byte{0})
		if isText && !bytes.Equal(bytes.ReplaceAll(kept, []byte("\r"), nil), made) {
			t.Errorf("%s is stale: run go generate", name)
		}
	}
}
