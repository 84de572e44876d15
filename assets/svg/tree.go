package svg

import (
	"encoding/xml"
	"regexp"
	"strings"

	"github.com/warren2d/warren/assets/internal/doc"
)

const (
	svgNamespace   = "http://www.w3.org/2000/svg"
	xlinkNamespace = "http://www.w3.org/1999/xlink"
)

// maxName is the longest reference or part of a selector that is looked up. One value may be
// compared for every element.
const maxName = 1024

// file is the SVG elements of a document. Those of other namespaces, which editors add, are dropped.
type file struct {
	*doc.Document
	root     *element
	byID     map[string]*element
	sheets   []*element
	elements int
}

type element struct {
	name       string
	attributes map[string]string
	parent     *element
	children   []*element
	text       []byte // of a style element
	offset     int

	id       string
	classes  []string
	declared []declaration // those that win; see cascade
	cascaded bool
	size     expansion
}

// target returns the element that an href names, if that is in the file.
func (f *file) target(href string) *element {
	if len(href) > maxName {
		return nil
	}
	id, local := strings.CutPrefix(strings.TrimSpace(href), "#")
	if !local {
		return nil
	}
	return f.byID[id]
}

func readFile(d *doc.Document) *file {
	f := &file{Document: d, byID: map[string]*element{}}
	tokens := d.XMLTokens()
	var open *element
	depth, foreign := 0, 0 // foreign is the depth within an element that is dropped
	for f.Err() == nil {
		at := int(tokens.InputOffset())
		token, err := tokens.Token()
		if err != nil {
			f.FailXML(tokens, err)
			break
		}
		switch token := token.(type) {
		case xml.Directive:
			if f.root == nil && tokens.Entity == nil {
				tokens.Entity = f.entities(string(token), at)
			}
		case xml.StartElement:
			depth++
			f.admit(token.Name.Local, depth, at)
			if foreign > 0 || open != nil && token.Name.Space != "" && token.Name.Space != svgNamespace {
				foreign++
			} else {
				open = f.add(open, token, at)
			}
		case xml.CharData:
			if foreign == 0 && open != nil && open.name == "style" {
				open.text = append(open.text, token...)
			}
		case xml.EndElement:
			depth--
			if depth == 0 {
				return f
			}
			if foreign > 0 {
				foreign--
			} else {
				open = open.parent
			}
		}
	}
	return f
}

func (f *file) admit(name string, depth, at int) {
	f.elements++
	switch {
	case depth == 1 && name != "svg":
		f.FailAt(at, "the root element is <%.40s>, and not <svg>", name)
	case depth > MaxDepth:
		f.FailAt(at, "the nesting is over the limit of %d levels", MaxDepth)
	case f.elements > MaxElements:
		f.FailAt(at, "the file has over the limit of %d elements", MaxElements)
	}
}

func (f *file) add(parent *element, token xml.StartElement, at int) *element {
	e := &element{name: token.Name.Local, parent: parent, offset: at, attributes: make(map[string]string, len(token.Attr))}
	for _, a := range token.Attr {
		// Markup copied from a page often leaves the prefix xlink undeclared. A plain href wins.
		isLink := a.Name.Local == "href" && (a.Name.Space == xlinkNamespace || a.Name.Space == "xlink")
		if a.Name.Space == "" || isLink && e.attributes["href"] == "" {
			e.attributes[a.Name.Local] = a.Value
		}
	}
	e.id, e.classes = e.attributes["id"], strings.Fields(e.attributes["class"])
	if e.id != "" && f.byID[e.id] == nil {
		f.byID[e.id] = e
	}
	if e.name == "style" {
		f.sheets = append(f.sheets, e)
	}
	if parent == nil {
		f.root = e
	} else {
		parent.children = append(parent.children, e)
	}
	return e
}

var (
	entityDeclaration = regexp.MustCompile(`<!ENTITY\s+([^\s%"']+)\s+(?:"([^"]*)"|'([^']*)')`)
	entityReference   = regexp.MustCompile(`&[^\s&;]+;`)
)

// entities returns those that a DOCTYPE declares as plain text, as Illustrator does. One that names
// a file or holds markup or other entities is left out, so its use is an error.
func (f *file) entities(doctype string, at int) map[string]string {
	entities := map[string]string{}
	for _, match := range entityDeclaration.FindAllStringSubmatch(doctype, MaxElements) {
		value := match[2] + match[3]
		if !strings.ContainsAny(value, "<&") {
			entities[match[1]] = value
		}
	}
	size := len(f.Text)
	for rest := f.Text; len(entities) > 0 && size <= MaxSize; {
		found := entityReference.FindStringIndex(rest)
		if found == nil {
			break
		}
		size += len(entities[rest[found[0]+1:found[1]-1]])
		rest = rest[found[1]:]
	}
	if size > MaxSize {
		f.FailAt(at, "with its entities replaced the file is over the limit of %d MiB", MaxSize>>20)
	}
	return entities
}

// expansion is how much an element draws, with each use counted again.
type expansion struct {
	elements, bytes, depth int
	measuring              bool
}

// measure checks the limits on what an element at a depth draws, in time linear in the file.
func (f *file) measure(e *element, depth int) expansion {
	switch {
	case e.size.measuring:
		f.FailAt(e.offset, "<%.40s> is used inside itself", e.name)
	case depth+e.size.depth > MaxDepth+1 || depth > MaxDepth:
		f.FailAt(e.offset, "the nesting of elements and their uses is over the limit of %d levels", MaxDepth)
	}
	if e.size.elements > 0 || f.Err() != nil {
		return e.size
	}
	e.size.measuring = true
	size := expansion{elements: 1, depth: 1}
	for _, value := range e.attributes {
		size.bytes += len(value)
	}
	if e.name == "image" { // its data is never read
		size.bytes = 0
	}
	for _, child := range f.shownBy(e) {
		if e.name != "use" && definitions[child.name] {
			size.elements++
			continue
		}
		part := f.measure(child, depth+1)
		size.elements = min(size.elements+part.elements, MaxElements+1)
		size.bytes = min(size.bytes+part.bytes, MaxPathData+1)
		size.depth = max(size.depth, part.depth+1)
	}
	switch {
	case size.elements > MaxElements:
		f.FailAt(e.offset, "with each use counted, the file draws over the limit of %d elements", MaxElements)
	case size.bytes > MaxPathData:
		f.FailAt(e.offset, "with each use counted, paths and other attributes are over the limit of %d MiB", MaxPathData>>20)
	}
	e.size = size
	return size
}

// shownBy returns an element's children, and for a use its target too.
func (f *file) shownBy(e *element) []*element {
	target := f.target(e.attributes["href"])
	if e.name == "use" && target != nil {
		return append([]*element{target}, e.children...)
	}
	return e.children
}

// definitions are the elements that draw nothing where they stand.
var definitions = setOf(`defs symbol style title desc metadata view linearGradient radialGradient stop
	clipPath mask filter pattern marker font font-face color-profile cursor`)

func setOf(names string) map[string]bool {
	set := map[string]bool{}
	for _, name := range strings.Fields(names) {
		set[name] = true
	}
	return set
}
