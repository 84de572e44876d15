package adaptortest

import (
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"

	"github.com/warren2d/warren/adaptor"
)

// scatter writes the items for which changed is true, as few ranges as possible.
func (r *rig) scatter(b adaptor.Buffer, count int, changed func(i int) bool, item func(i int) []byte) {
	var ranges []adaptor.Range
	var data []byte
	for i := range count {
		if !changed(i) {
			continue
		}
		bytes := item(i)
		last := len(ranges) - 1
		if last >= 0 && ranges[last].Offset+ranges[last].Size == i*len(bytes) {
			ranges[last].Size += len(bytes)
		} else {
			ranges = append(ranges, adaptor.Range{Offset: i * len(bytes), Size: len(bytes)})
		}
		data = append(data, bytes...)
	}
	r.WriteBuffer(b, ranges, data)
	clear(ranges)
	clear(data)
}

// checkRandomWrites gives each pixel a record, and rewrites records and indices in many patterns.
func checkRandomWrites(r *rig) {
	const size, count = 96, 96 * 96
	random := rand.New(rand.NewPCG(3, 4))
	target := r.target(size, false)
	g := adaptor.Geometry{
		Program: r.program,
		Records: r.buffer(adaptor.Records, (count+5)*adaptor.RecordSize),
		Indices: r.buffer(adaptor.Indices, 24*count),
	}
	colors, hidden := make([]color.RGBA, count), make([]bool, count)
	for round, changed := range []func(i int) bool{
		func(int) bool { return true },
		func(i int) bool { return i < 100 },
		func(i int) bool { return i%2 == 0 },
		func(int) bool { return random.IntN(500) == 0 },
		func(i int) bool { return i > 700 && i < 5000 },
		func(i int) bool { return i == 0 || i == 1023 || i == 1024 || i == count-1 },
		func(int) bool { return true },
		func(int) bool { return random.IntN(10) > 0 },
	} {
		r.scatter(g.Records, count, changed, func(i int) []byte {
			colors[i] = color.RGBA{uint8(random.Uint32()), uint8(random.Uint32()), uint8(round), 255}
			return records(fill(image.Rect(i%size, i/size, i%size+1, i/size+1), colors[i]))
		})
		r.scatter(g.Indices, count, changed, func(i int) []byte {
			hidden[i] = random.IntN(8) == 0
			if hidden[i] {
				return make([]byte, 24)
			}
			return quadIndices(i, 1)
		})
		d := r.quads(0, count)
		d.Scissor = r.all(target).Rect
		r.frame(cleared(target), g, d)
		r.expect(fmt.Sprint("round ", round), target, func(x, y int) color.RGBA {
			if hidden[y*size+x] {
				return none
			}
			return colors[y*size+x]
		})
	}
}

func checkHugeOffsets(r *rig) {
	const size = 48 << 20
	record, place := min(size, r.info.MaxRecordBytes)/adaptor.RecordSize-1, min(size, r.info.MaxIndexBytes)/24-1
	g := adaptor.Geometry{
		Program: r.program,
		Records: r.buffer(adaptor.Records, (record+1)*adaptor.RecordSize),
		Indices: r.buffer(adaptor.Indices, (place+1)*24),
	}
	area := image.Rect(1, 2, 6, 7)
	r.write(g.Records, record*adaptor.RecordSize, records(fill(area, red)))
	r.write(g.Indices, place*24, quadIndices(record, 1))
	r.frame(cleared(r.screen), g, r.quads(place, 1))
	r.expect("the last quad", r.screen, solid(none).with(area, solid(red)))
}

// checkCallOrder changes a resource between the passes of one submit, and between submits that
// nothing waits for. Each pass must see what came before it, and nothing that came after.
func checkCallOrder(r *rig) {
	column := func(x int) image.Rectangle { return image.Rect(x, 0, x+1, side) }
	for _, submitEach := range []bool{false, true} {
		target, texel := r.target(side, false), r.image(1, solid(white))
		g := r.geometry(fill(column(0), red), fill(column(3), white))
		steps := []func(){
			func() {},
			func() { r.write(g.Records, 0, records(fill(column(1), green))) },
			func() { r.write(g.Records, 0, records(fill(column(2), blue), fill(column(3), white))) },
			func() { r.write(g.Indices, 0, quadIndices(1, 1)) },
			func() {
				r.write(g.Records, adaptor.RecordSize, records(fill(column(4), white)))
				r.paint(r.all(texel), solid(red))
			},
			func() {
				r.DestroyBuffer(g.Records)
				r.DestroyTexture(texel)
				g, texel = r.geometry(fill(column(5), white)), r.image(1, solid(green))
			},
		}
		for i, step := range steps {
			step()
			if i == 0 || submitEach {
				r.SetUniforms(uniforms(side))
			}
			r.pass(adaptor.Pass{Target: target}, g, r.sampling(0, 1, texel, nearest))
			if submitEach {
				r.must(r.Submit())
			}
		}
		r.paint(adaptor.Region{Texture: target, Rect: image.Rect(5, 0, 7, 1)}, solid(blue))
		r.must(r.Submit())
		columns := picture(func(x, _ int) color.RGBA { return [side]color.RGBA{red, green, blue, white, red, green}[x] })
		r.expect(fmt.Sprint("submitting each pass: ", submitEach), target, columns.with(image.Rect(5, 0, 7, 1), solid(blue)))
	}
}
