package tessellate

// point is a vertex of the mesh, before rounding.
type point struct {
	at     vec
	vertex uint32
}

// fronts holds, for each filled run of a sweep, the chain of points that runs from the top of its
// left edge to the top of its right edge. All above the chain is triangulated. A front is named by
// its newest link, which is its lowest, and which any later point in the run can see.
// Link 0 ends a chain.
type fronts struct {
	mesh     *Mesh
	mirrored bool // points are mirrored in the mesh, which turns triangles around
	links    []link
}

type link struct {
	point
	left, right int32
}

func (f *fronts) reset(mesh *Mesh, mirrored bool) {
	*f = fronts{mesh, mirrored, append(f.links[:0], link{})}
}

// start returns a front of one point.
func (f *fronts) start(p point) int32 {
	f.links = append(f.links, link{point: p})
	return int32(len(f.links) - 1)
}

// split parts a front at p, a point inside its run.
func (f *fronts) split(front int32, p point) (left, right int32) {
	twin := f.start(f.links[front].point)
	f.connect(twin, f.links[front].right)
	f.links[front].right = 0
	return f.addRight(front, p), f.addLeft(twin, p)
}

// join makes one front of two that end and start at the same point.
func (f *fronts) join(left, right int32) int32 {
	f.connect(left, f.links[right].right)
	return left
}

// close fills what is left of a run whose edges meet at p.
func (f *fronts) close(front int32, p point) {
	f.coverLeft(front, p, true)
	f.coverRight(front, p, true)
}

// addLeft makes p the left end of a front.
func (f *fronts) addLeft(front int32, p point) int32 {
	f.coverLeft(front, p, true)
	end := f.start(p)
	f.connect(end, f.coverRight(front, p, false))
	return end
}

// addRight makes p the right end of a front.
func (f *fronts) addRight(front int32, p point) int32 {
	f.coverRight(front, p, true)
	end := f.start(p)
	f.connect(f.coverLeft(front, p, false), end)
	return end
}

func (f *fronts) connect(left, right int32) {
	f.links[left].right = right
	if right != 0 {
		f.links[right].left = left
	}
}

// coverLeft makes triangles of p and the chain left of a link: all of it, or as far as p can see.
// It returns the link that it stopped at.
func (f *fronts) coverLeft(id int32, p point, all bool) int32 {
	for next := f.links[id].left; next != 0 && f.cover(next, id, p, all); next = f.links[id].left {
		id = next
	}
	return id
}

// coverRight is the mirror image of coverLeft.
func (f *fronts) coverRight(id int32, p point, all bool) int32 {
	for next := f.links[id].right; next != 0 && f.cover(id, next, p, all); next = f.links[id].right {
		id = next
	}
	return id
}

func (f *fronts) cover(left, right int32, p point, always bool) bool {
	a, b := &f.links[left], &f.links[right]
	if turn(a.at, b.at, p.at) > 0 {
		if f.mirrored {
			a, b = b, a
		}
		f.mesh.triangle(a.vertex, b.vertex, p.vertex)
		return true
	}
	return always || coincide(a.at, b.at) || coincide(a.at, p.at) && left > right || coincide(b.at, p.at) && right > left
}

// coincide allows for one crossing that was found twice, from different edges. The side between
// the two has no true direction, and must not hide the chain behind it.
func coincide(a, b vec) bool { return a.minus(b).magnitude() <= 1e-9*a.magnitude() }
