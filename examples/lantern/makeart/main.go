// Makeart draws all of Lantern's art, and writes it in the formats of artists' tools: an Aseprite
// file, a TexturePacker sheet, a BMFont and a Tiled map. Run it with go generate in examples/lantern.
package main

import (
	"bytes"
	"image"
	"image/png"
	"log"
	"os"
	"path/filepath"
)

func main() {
	for name, data := range makeFiles() {
		if err := os.WriteFile(filepath.Join("art", name), data, 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

// files holds the contents of files, by name.
type files map[string][]byte

func makeFiles() files {
	f := files{}
	f["hero.aseprite"] = heroFile()
	f.addPNG("icon", animations[0].poses[0].whole().colors())
	f.addFont()
	f.addBackdrops()
	f.addLevel(f.addSheet())
	return f
}

func (f files) addPNG(name string, picture image.Image) {
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		log.Fatal(err)
	}
	f[name+".png"] = file.Bytes()
}

// addLit adds a picture with its normal map and its glow map.
func (f files) addLit(name string, c *canvas) {
	f.addPNG(name, c.colors())
	f.addPNG(name+"_n", c.normals())
	f.addPNG(name+"_glow", c.glows())
}
