package packed

import (
	"cmp"
	"maps"
	"math"
	"path"
	"slices"
	"sort"
	"strconv"
	"strings"
)

// Aseprite's JSON gives a tag as a range of the frames of its sprite. The sheet may hold several
// sprites, or only some frames of one, and a tool may have reordered the keys of its hash. So which
// regions a range means has to be worked out from their names.

const (
	digits     = "0123456789"
	separators = " _-:/.#"
)

// numbered is a region and the number of its frame.
type numbered struct{ number, region int }

// run is the regions whose names differ only in their numbers.
type run struct {
	stem   string
	frames []numbered // by rising number
}

// length is the number of frames that the run's sprite has at least.
func (r run) length() int { return r.frames[len(r.frames)-1].number + 1 }

// between returns the frames with numbers in a range.
func (r run) between(from, to int) []numbered {
	first := sort.Search(len(r.frames), func(i int) bool { return r.frames[i].number >= from })
	end := sort.Search(len(r.frames), func(i int) bool { return r.frames[i].number > to })
	return r.frames[first:end]
}

// renumbered returns the run with its numbers rising by one from the given one.
func (r run) renumbered(first int) run {
	frames := make([]numbered, len(r.frames))
	for i, f := range r.frames {
		frames[i] = numbered{first + i, f.region}
	}
	return run{r.stem, frames}
}

func (r run) hasGaps() bool { return r.length()-r.frames[0].number != len(r.frames) }

func byNumber(a, b numbered) int { return cmp.Compare(a.number, b.number) }

// splitName splits "hero 12.aseprite" into "hero" and 12. The number is 0 if there is none.
func splitName(name string) (stem string, number int, hasNumber bool) {
	switch strings.ToLower(path.Ext(name)) {
	case ".aseprite", ".ase", ".png", ".gif":
		name = strings.TrimSuffix(name, path.Ext(name))
	}
	stem = strings.TrimRight(name, digits)
	parsed, err := strconv.ParseUint(name[len(stem):], 10, 16)
	if err != nil {
		return strings.TrimRight(name, separators), 0, false
	}
	return strings.TrimRight(stem, separators), int(parsed), true
}

// hasDefaultName reports whether a name is like "hero 12.aseprite", whose number counts from 0.
func hasDefaultName(r Region) bool {
	ext := strings.ToLower(path.Ext(r.Name))
	return ext == ".aseprite" || ext == ".ase"
}

// tagger finds the frames of a file's tags.
type tagger struct {
	*File
	isHash      bool
	runs        []run // in the order of the export
	allNumbered bool
	inOrder     run // all regions, numbered as they stand in the file
	extent      int // the number of frames that the tags reach over
}

// resolveTags fills in the frames of the tags and of the slices' keys, and drops the tags of
// which no frame was exported.
func (f *File) resolveTags(isHash bool, layers map[string]bool) {
	if len(f.Regions) == 0 && len(f.Tags) > 0 {
		f.Tags[0].At.Fail("tag %q is in a sheet with no frames", f.Tags[0].Name)
	}
	if len(f.Regions) == 0 || len(f.Tags)+len(f.Slices) == 0 || f.Err() != nil {
		return
	}
	t := &tagger{File: f, isHash: isHash}
	for _, tag := range f.Tags {
		t.extent = max(t.extent, tag.To+1)
	}
	t.findRuns()
	sprite := t.resolve(layers)
	f.Tags = slices.DeleteFunc(f.Tags, func(tag Tag) bool { return len(tag.frames) == 0 })
	for _, slice := range f.Slices {
		for i := range slice.Keys {
			// A key holds from its frame on, so it also serves if that very frame is missing.
			key := &slice.Keys[i]
			later := sprite.between(key.Frame, math.MaxInt32)
			if len(later) > 0 {
				key.Frame = later[0].region
			} else {
				key.Frame = len(f.Regions)
			}
		}
	}
}

// findRuns groups the regions by stem. A name that comes again starts another run.
func (t *tagger) findRuns() {
	type frameName struct {
		stem   string
		number int
	}
	seen := map[frameName]int{}
	runOf := map[frameName]int{} // by stem and by how often the name was seen before
	t.allNumbered = true
	shuffled, previous := false, 0
	for i, region := range t.Regions {
		stem, number, hasNumber := splitName(region.Name)
		t.allNumbered = t.allNumbered && hasNumber
		if !hasNumber && i > 0 && region.Name == t.Regions[i-1].Name {
			number = t.runs[previous].length() // the name format has no number
		}
		key := frameName{stem, seen[frameName{stem, number}]}
		seen[frameName{stem, number}]++
		at, known := runOf[key]
		if !known {
			at = len(t.runs)
			runOf[key] = at
			t.runs = append(t.runs, run{stem: stem})
		}
		shuffled = shuffled || known && (at != previous || number < t.runs[at].length())
		previous = at
		t.runs[at].frames = append(t.runs[at].frames, numbered{number, i})
		t.inOrder.frames = append(t.inOrder.frames, numbered{i, i})
	}
	for _, r := range t.runs {
		slices.SortFunc(r.frames, byNumber)
	}
	if shuffled && t.isHash {
		// The order of the file says nothing any more, but the page was filled in the same order.
		slices.SortStableFunc(t.runs, func(a, b run) int {
			p, q := t.Regions[a.frames[0].region].Rect, t.Regions[b.frames[0].region].Rect
			return cmp.Or(cmp.Compare(p.Y, q.Y), cmp.Compare(p.X, q.X))
		})
	}
}

// resolve tries each reading of the names in turn, and returns the sprite that the slices are on.
func (t *tagger) resolve(layers map[string]bool) run {
	sprite, isOne := t.oneSprite()
	if isOne && sprite.length() >= t.extent {
		return t.takeAll(sprite)
	}
	if t.byTagNames() {
		return t.inOrder
	}
	if !isOne {
		t.mergeLayers(layers)
		if len(t.runs) == 1 {
			return t.takeAll(t.fromZero(t.runs[0]))
		}
		if t.bySprites() {
			return t.runs[0]
		}
		sprite = t.inOrder
	}
	if sprite.length() >= t.extent {
		return t.takeAll(sprite)
	}
	if t.byOneTag(sprite) {
		return sprite.renumbered(t.Tags[0].From)
	}
	if !isOne {
		t.Tags[0].At.Fail("the tags reach frame %d, the sheet has %d frames, and their names do not say which; export with --filename-format '{title} {tag} {tagframe}'", t.extent-1, len(t.Regions))
	}
	return t.takeAll(sprite)
}

func (t *tagger) takeAll(sprite run) run {
	for i := range t.Tags {
		t.Tags[i].take(sprite)
	}
	return sprite
}

func (tag *Tag) take(sprite run) { tag.frames = sprite.between(tag.From, tag.To) }

func (tag *Tag) length() int { return tag.To - tag.From + 1 }

// oneSprite returns the frames as those of one sprite, if no two have the same number.
func (t *tagger) oneSprite() (sprite run, ok bool) {
	for _, r := range t.runs {
		sprite.frames = append(sprite.frames, r.frames...)
	}
	slices.SortFunc(sprite.frames, byNumber)
	sprite.frames = slices.CompactFunc(sprite.frames, func(a, b numbered) bool { return a.number == b.number })
	if len(sprite.frames) < len(t.Regions) || !t.allNumbered && len(t.Regions) > 1 {
		return sprite, false
	}
	rising := slices.IsSortedFunc(sprite.frames, func(a, b numbered) int { return cmp.Compare(a.region, b.region) })
	if !rising && !t.isHash {
		return t.inOrder, true // an array keeps its order, so these are not the numbers of frames
	}
	return t.fromZero(sprite), true
}

// fromZero undoes a name format such as {frame1}, which starts to count at another number.
func (t *tagger) fromZero(r run) run {
	if r.hasGaps() || hasDefaultName(t.Regions[r.frames[0].region]) && len(r.frames) != t.extent {
		return r
	}
	if r.frames[0].number == 1 || len(r.frames) >= t.extent {
		return r.renumbered(0)
	}
	return r
}

// byOneTag reads an export of one tag whose frames are numbered from 0 and do not name it. It is
// a tag of their length: the one in the name of the file, if there is one.
func (t *tagger) byOneTag(sprite run) bool {
	if sprite.length() != len(sprite.frames) {
		return false
	}
	fitting := slices.DeleteFunc(slices.Clone(t.Tags), func(tag Tag) bool { return tag.length() != sprite.length() })
	if len(fitting) == 0 {
		return false
	}
	fileName := simplify(path.Base(t.Name))
	var named []Tag
	for _, tag := range fitting {
		if strings.Contains(fileName, simplify(tag.Name)) && (named == nil || len(tag.Name) > len(named[0].Name)) {
			named = []Tag{tag}
		}
	}
	if named != nil {
		fitting = named
	}
	if len(fitting) == 1 { // the tags within it were exported too
		exported := fitting[0]
		t.Tags = slices.DeleteFunc(t.Tags, func(tag Tag) bool { return tag.From < exported.From || tag.To > exported.To })
		t.takeAll(sprite.renumbered(exported.From))
		return true
	}
	t.Tags = fitting
	for i := range t.Tags {
		t.Tags[i].frames = sprite.frames
	}
	return true
}

// simplify drops what differs between a name and its use in another: case and separators.
func simplify(name string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(separators, r) {
			return -1
		}
		return r
	}, strings.ToLower(name))
}

// endingIn returns where the longest of the names starts that makes up the last words of a stem, or -1.
func endingIn(stem string, names map[string]bool) int {
	const longestName = 256
	for i := max(len(stem)-longestName, 0); i < len(stem); i++ {
		startsWord := i == 0 || strings.IndexByte(separators, stem[i-1]) >= 0
		if startsWord && names[stem[i:]] {
			return i
		}
	}
	return -1
}

// runsByTag returns the runs that are named after each tag, and whether all of them are.
func (t *tagger) runsByTag() (byTag map[string][]run, all bool) {
	isTag := map[string]bool{}
	for _, tag := range t.Tags {
		isTag[tag.Name] = true
	}
	byTag, all = map[string][]run{}, true
	for _, r := range t.runs {
		start := endingIn(r.stem, isTag)
		if start < 0 {
			all = false
			continue
		}
		byTag[r.stem[start:]] = append(byTag[r.stem[start:]], r)
	}
	return byTag, all
}

// place returns the frames of a run that is named after the tag, with their numbers in its sprite.
// It fails if they cannot be the tag's.
func (tag *Tag) place(r run) (frames []numbered, ok bool) {
	switch {
	case len(r.frames) == tag.length():
		return r.renumbered(tag.From).frames, true
	case r.length() <= tag.length(): // numbered within the tag
		frames = slices.Clone(r.frames)
		for i := range frames {
			frames[i].number += tag.From
		}
		return frames, true
	}
	return r.frames, len(r.between(tag.From, tag.To)) == len(r.frames)
}

// byTagNames reads names like "run:2" or "hero #run 2.aseprite". A frame is named after its
// innermost tag, so the frames of the tags of a sprite are pooled for those around them.
func (t *tagger) byTagNames() bool {
	byTag, allNamed := t.runsByTag()
	tags := slices.Clone(t.Tags)
	pool, first, found := map[int]int{}, 0, false
	endSprite := func(end int) {
		var sprite run
		for _, number := range slices.Sorted(maps.Keys(pool)) {
			sprite.frames = append(sprite.frames, numbered{number, pool[number]})
		}
		for i := first; i < end; i++ {
			tags[i].take(sprite)
		}
		pool, first = map[int]int{}, end
	}
	for i := range tags {
		var frames []numbered
		runs := byTag[tags[i].Name]
		if len(runs) > 0 {
			placed, ok := tags[i].place(runs[0])
			if ok {
				frames, found = placed, true
				byTag[tags[i].Name] = runs[1:]
			}
		}
		taken := slices.ContainsFunc(frames, func(f numbered) bool {
			_, ok := pool[f.number]
			return ok
		})
		if taken || i > 0 && tags[i].From < tags[i-1].From {
			endSprite(i)
		}
		for _, f := range frames {
			pool[f.number] = f.region
		}
	}
	endSprite(len(tags))
	complete := !slices.ContainsFunc(tags, func(tag Tag) bool { return len(tag.frames) < tag.length() })
	// Without any of these signs, a sprite just happens to be named like a tag.
	if !found || !complete && !allNamed && (hasDefaultName(t.Regions[0]) || t.coversFile()) {
		return false
	}
	t.Tags = tags
	return true
}

// coversFile reports whether the tags read as ranges over all the regions of the file.
func (t *tagger) coversFile() bool {
	return t.extent == len(t.Regions) && len(t.chains(false)) == 1
}

// mergeLayers keeps only the first layer of each sprite, for names like "hero (hat) 2.aseprite".
func (t *tagger) mergeLayers(layers map[string]bool) {
	seen := map[string]bool{}
	t.runs = slices.DeleteFunc(t.runs, func(r run) bool {
		title, _, isLayer := strings.Cut(r.stem, " (")
		start := endingIn(r.stem, layers)
		if start >= 0 {
			title, isLayer = r.stem[:start], true
		}
		again := isLayer && seen[title]
		seen[title] = true
		return again
	})
}

// chains splits the tags where those of the next sprite must begin. A sprite's tags are listed by
// their first frame, the longer first. With nested set, a tag that starts with the one before is
// also taken for another sprite's.
func (t *tagger) chains(nested bool) (chains [][]Tag) {
	first := 0
	for i := 1; i < len(t.Tags); i++ {
		before, tag := t.Tags[i-1], t.Tags[i]
		if tag.From < before.From || tag.From == before.From && (nested || tag.To >= before.To) {
			chains = append(chains, t.Tags[first:i])
			first = i
		}
	}
	return append(chains, t.Tags[first:])
}

// chain is the tags of one sprite.
type chain struct {
	tags   []Tag
	name   string // of the first, simplified
	extent int
}

// bySprites reads the runs as sprites, some of which have tags, and pairs them in order.
func (t *tagger) bySprites() bool {
	if len(t.Tags) == 0 {
		return t.allNumbered
	}
	if t.coversFile() {
		return false
	}
	stems := make([]string, len(t.runs))
	for i, r := range t.runs {
		if r.frames[0].number == 1 {
			t.runs[i] = t.fromZero(r)
		}
		stems[i] = simplify(r.stem)
	}
	fits := func(c chain, i int) bool { return c.extent <= t.runs[i].length() }
	fills := func(c chain, i int) bool { return c.extent == t.runs[i].length() }
	names := func(c chain, i int) bool {
		return fits(c, i) && stems[i] != "" && c.name != "" && (strings.HasPrefix(c.name, stems[i]) || strings.HasSuffix(stems[i], c.name))
	}
	// Empty frames at the end of a sprite may have been left out.
	starts := func(c chain, i int) bool {
		return hasDefaultName(t.Regions[0]) && c.tags[len(c.tags)-1].From < t.runs[i].length()
	}
	for _, suits := range []func(chain, int) bool{names, fills, fits, starts} {
		if t.pair(t.chains(true), suits) || t.pair(t.chains(false), suits) {
			return true
		}
	}
	return false
}

// pair gives each list of tags the next run that suits it. If going from the back gives other
// pairs, the file does not say which are right, and that is a fault.
func (t *tagger) pair(lists [][]Tag, suits func(c chain, run int) bool) bool {
	chains, chosen := make([]chain, len(lists)), make([]int, len(lists))
	next := 0
	for i, tags := range lists {
		chains[i] = chain{tags: tags, name: simplify(tags[0].Name)}
		for _, tag := range tags {
			chains[i].extent = max(chains[i].extent, tag.To+1)
		}
		for next < len(t.runs) && !suits(chains[i], next) {
			next++
		}
		if next == len(t.runs) {
			return false
		}
		chosen[i] = next
		next++
	}
	last := len(t.runs) - 1
	for i, c := range slices.Backward(chains) {
		for !suits(c, last) {
			last--
		}
		sprite := t.runs[chosen[i]]
		if last != chosen[i] && hasDefaultName(t.Regions[0]) {
			c.tags[0].At.Fail("tag %q may be of the sprite %q or of %q; export with --tagname-format '{title}_{tag}'", c.tags[0].Name, sprite.stem, t.runs[last].stem)
		}
		last--
		for j := range c.tags {
			c.tags[j].take(sprite)
		}
	}
	return true
}
