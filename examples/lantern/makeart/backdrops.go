package main

import "math"

// Backdrops are as wide as the stage or wider, and all but the sky repeat sideways.
const skyW, skyH, backdropW = 320, 180, 512

// addBackdrops paints each layer twice, for the night and for the dawn that ends the game.
func (f files) addBackdrops() {
	for name, tones := range map[string]ramp{"night": night, "dawn": dawn} {
		f.addPNG(name+"-sky", sky(tones, name == "night").colors())
		f.addPNG(name+"-clouds", clouds(tones).colors())
		f.addPNG(name+"-peaks", peaks(tones).colors())
		f.addPNG(name+"-hills", forest(tones, 3, 9, 14).colors())
		f.addPNG(name+"-woods", forest(tones, 2, 19, 34).colors())
	}
}

// banded keeps the dither between two tones to a narrow band.
func banded(level float64) float64 {
	whole, part := math.Modf(level)
	return whole + min(max((part-0.5)*3+0.5, 0), 1)
}

func sky(tones ramp, isNight bool) *canvas {
	c := newCanvas(skyW, skyH)
	discX, discY, radius, lift := 284.0, 40.0, 15.0, 0.0
	if !isNight {
		discX, discY, radius, lift = 96, 92, 17, 1.2
	}
	for x, y := range c.all() {
		dx, dy := float64(x)-discX+0.5, float64(y)-discY+0.5
		away := math.Hypot(dx, dy)
		level := 0.7 + lift + 5.2*math.Pow(float64(y)/115, 1.6) + 3.2*math.Exp(-(away-radius)/20)
		c.dot(x, y, tones[:7+floor(lift)].dithered(banded(level), x, y))
		if away < radius {
			c.dot(x, y, tones[8])
		}
	}
	if isNight {
		addStars(c, discX, discY)
		c.paste(craters(), int(discX)-12, int(discY)-11)
	}
	return c
}

func craters() *canvas {
	c := draw(`
		.......WW...............
		.....WWWWW..............
		....WWWWWW.....WW.......
		....WWWWW.....WWWW......
		.....WW........WW.......
		........................
		.WW.....................
		WWWW.....WWW............
		WWWW....WWWWW...........
		WWWWW...WWWWW.......W...
		WWWWW....WWW............
		WWWWWW..................
		WWWWWWW.................
		.WWWWWW.........WW......
		.WWWWW..........WW......
		..WWW...................
		..WW.....W..............
		...W....................
		....WW.....WWW..........
		.....WWW..WWWWW.........
		.......WWWWWWW..........`)
	for x, y := range c.all() {
		if c.filled(x, y) {
			c.dot(x, y, night[7])
		}
	}
	return c
}

func addStars(c *canvas, moonX, moonY float64) {
	for i := range 130 {
		x, y := pick(skyW, i, 1), int(110*math.Pow(hash(i, 2), 1.4))
		if math.Hypot(float64(x)-moonX, float64(y)-moonY) < 36 {
			continue
		}
		c.dot(x, y, night[4+pick(3, i, 3)])
		if i%16 == 0 {
			c.fill(x-1, y, 3, 1, night[5])
			c.fill(x, y-1, 1, 3, night[5])
			c.dot(x, y, night[8])
		}
	}
}

// clouds are long and flat below, with a bright upper edge.
func clouds(tones ramp) *canvas {
	c := newCanvas(backdropW, 100)
	for i, cloud := range []struct{ x, y, length int }{{10, 70, 120}, {70, 80, 90}, {205, 58, 104}, {262, 66, 70}, {370, 44, 80}, {400, 84, 110}} {
		for along := range cloud.length {
			taper := math.Sin(math.Pi * float64(along) / float64(cloud.length))
			puffs := 4*math.Abs(math.Sin(float64(along+7*i)/6)) + 7*swell(along, 16, 128, i)
			height := 1 + floor(taper*taper*puffs)
			x := wrap(cloud.x+along, backdropW)
			c.fill(x, cloud.y-height, 1, height+floor(taper*2), tones[4])
			c.fill(x, cloud.y-height, 1, height/3+1, tones[5])
		}
	}
	return c
}

// peaks are lit from the right, and fade into mist at their feet.
func peaks(tones ramp) *canvas {
	c := newCanvas(backdropW, 200)
	for i, peak := range []struct{ x, y int }{{110, 22}, {300, 26}, {460, 16}, {40, 4}, {190, 12}, {385, 0}, {245, 34}} {
		for y := peak.y; y < c.h; y++ {
			down := y - peak.y
			jag := func(seed int) float64 { return (swell(down, 6, 240, 3*i+seed) - 0.5) * min(float64(down), 9) }
			left := floor(-1.35*float64(down) + jag(0))
			right := floor(1.45*float64(down) + jag(1))
			ridge := floor(0.25*float64(down) + 1.6*jag(2))
			for dx := left; dx <= right; dx++ {
				x := wrap(peak.x+dx, backdropW)
				snowLine := 13 + 12*swell(x+y, 4, backdropW, i) - float64(peak.y)/2
				level := 3.0
				if dx > ridge {
					level++
				}
				if float64(down) < snowLine {
					level += 2
				}
				mist := min(max(float64(y-42)/26, 0), 1)
				c.dot(x, y, tones.dithered(level+(5-level)*mist, x, y))
			}
		}
	}
	return c
}

// forest is a ridge of pines in one tone, with mist of the next below them.
func forest(tones ramp, tone, spacing, height int) *canvas {
	c := newCanvas(backdropW, 240)
	ridge := func(x int) int { return 2*height + floor(20*swell(x, 64, backdropW, tone)) }
	for x, y := range c.all() {
		if y >= ridge(x) {
			mist := min(max(float64(y-2*height-16)/22, 0), 1)
			c.dot(x, y, tones.dithered(float64(tone)+mist, x, y))
		}
	}
	for i := range 2 * backdropW / spacing {
		middle := i*spacing/2 + pick(spacing, i, tone)
		tall := height/2 + floor(float64(height)*hash(i, tone, 1)*(0.4+swell(middle, 32, backdropW, 9)))
		tier := 3 + height/14
		for down := range tall + 4 {
			half := (2 + down + 2*(down%tier)*min(down/tier+1, 2)) / 5
			for dx := -half; dx <= half; dx++ {
				c.dot(wrap(middle+dx, backdropW), ridge(middle)-tall+down, tones[tone])
			}
		}
	}
	return c
}
