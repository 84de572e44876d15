package tessellate

import "math"

// Dasher cuts outlines into dashes. The zero Dasher is ready to use.
type Dasher struct{ dash, first Outline }

// Length returns the length of the outline.
func (o *Outline) Length() (length float64) {
	for i := 1; i < len(o.Points); i++ {
		length += widen(o.Points[i]).minus(widen(o.Points[i-1])).length()
	}
	if o.Closed && len(o.Points) > 0 {
		length += widen(o.Points[0]).minus(widen(o.Points[len(o.Points)-1])).length()
	}
	return length
}

// Period returns the length after which a dash pattern repeats.
func Period(pattern []float32) (period float64) {
	for _, length := range pattern {
		period += float64(length)
	}
	return period
}

// Cut yields each dash of an outline, valid until the next. The pattern has an even number of
// lengths, on and off in turn, none negative and not all 0; the outline starts offset into it.
// A dash across the start of a closed outline is one dash.
func (d *Dasher) Cut(o *Outline, pattern []float32, offset float32, yield func(*Outline)) {
	period := Period(pattern)
	phase := math.Mod(math.Mod(float64(offset), period)+period, period)
	index := 0
	for phase > 0 && phase >= float64(pattern[index]) {
		phase -= float64(pattern[index])
		index = (index + 1) % len(pattern)
	}
	left := float64(pattern[index]) - phase // of the present dash or gap
	holding := o.Closed && index%2 == 0     // the first dash waits for the last
	d.first.Reset()
	d.dash.Reset()
	d.dash.add(o.Points[0], o.mark(0))

	n := len(o.Points)
	sides := n - 1
	if o.Closed {
		sides = n
	}
	for i := range sides {
		next := (i + 1) % n
		from, to := widen(o.Points[i]), widen(o.Points[next])
		side := to.minus(from)
		length, done := side.length(), 0.0
		for done+left < length {
			done += left
			cut := from.step(side, done/length).narrow()
			if index%2 == 0 {
				d.dash.add(cut, Mark{})
				if cut == d.dash.Points[0] { // the square cap of a dot faces along the outline
					d.dash.Marks[0].Out = side.narrow()
				}
				if holding {
					d.dash, d.first, holding = d.first, d.dash, false
				} else {
					yield(&d.dash)
				}
			}
			d.dash.Reset()
			d.dash.add(cut, Mark{})
			index = (index + 1) % len(pattern)
			left = float64(pattern[index])
		}
		left = max(0, left-(length-done))
		if index%2 == 0 {
			d.dash.add(o.Points[next], o.mark(next))
		}
	}
	switch {
	case holding:
		yield(o)
	case index%2 == 0:
		for i, p := range d.first.Points {
			d.dash.add(p, d.first.Marks[i])
		}
		yield(&d.dash)
	case len(d.first.Points) > 0:
		yield(&d.first)
	}
}
