package tiled

import (
	"cmp"
	"image/color"
	"strconv"

	"github.com/warren2d/warren/assets/internal/doc"
)

// Properties are the custom properties of a map, layer, tileset, tile or object, by name. The
// methods give zero for a property that is missing or of another type.
type Properties map[string]Property

// Property is one custom property.
type Property struct {
	// Type is "string", "int", "float", "bool", "color", "file", "object", "class" or "list". JSON
	// does not keep the types of a class's members, so there all numbers are "float".
	Type       string
	CustomType string     // the name of its class or enum
	Value      string     // as written, except that a file's is a name for the Loader
	Members    Properties // of a class
	Items      []Property // of a list
}

// String returns the text of a property of any type.
func (p Properties) String(name string) string { return p[name].Value }

// Float returns a number.
func (p Properties) Float(name string) float64 {
	v, _ := strconv.ParseFloat(p[name].Value, 64)
	return v
}

// Int returns a number without its fraction, or the ID that an object property refers to.
func (p Properties) Int(name string) int { return int(p.Float(name)) }

// Bool returns a flag.
func (p Properties) Bool(name string) bool { return p[name].Value == "true" }

// Color returns a colour.
func (p Properties) Color(name string) color.NRGBA {
	c, _ := doc.ParseColor(p[name].Value)
	return c
}

// Class returns the members of a class that differ from its defaults, which only the Tiled
// project knows.
func (p Properties) Class(name string) Properties { return p[name].Members }

func readProperties(owner *doc.Node) (p Properties) {
	list := owner.Child("properties")
	if list != nil && list.Form == doc.Object {
		return readOldProperties(list, owner.Child("propertytypes"))
	}
	for n := range owner.List("properties", "property") {
		if p == nil {
			p = Properties{}
		}
		p[n.String("name")] = readProperty(n)
	}
	return p
}

func readProperty(n *doc.Node) Property {
	p := Property{Type: cmp.Or(n.String("type"), "string"), CustomType: n.String("propertytype")}
	value := n.Child("value")
	switch {
	case p.Type == "list":
		for item := range n.List("value", "item") {
			p.Items = append(p.Items, readProperty(item))
		}
	case p.Type == "class" && value != nil:
		p.Members = plainValue(value).Members
	case p.Type == "class":
		p.Members = readProperties(n)
	case value == nil:
		p.Value = n.Text // XML keeps text of several lines here
	default:
		p.Value = n.String("value")
	}
	switch p.Type {
	case "bool":
		p.Value = strconv.FormatBool(n.Bool("value", false))
	case "int", "float", "object":
		_, err := strconv.ParseFloat(p.Value, 64)
		if err != nil && p.Value != "" {
			n.Fail("property %q is %.40q, which is not a number", n.String("name"), p.Value)
		}
	case "color":
		n.Color("value", color.NRGBA{})
	case "file":
		p.Value = n.Document().Path(p.Value)
	}
	return p
}

// readOldProperties reads JSON from before Tiled 1.2, which has the values and their types in two objects.
func readOldProperties(values, types *doc.Node) Properties {
	p := plainValue(values).Members
	for n := range types.Items {
		property, ok := p[n.Name]
		if !ok {
			continue
		}
		property.Type = n.Text
		if property.Type == "file" {
			property.Value = n.Document().Path(property.Value)
		}
		p[n.Name] = property
	}
	return p
}

// plainValue reads JSON that comes without Tiled's types.
func plainValue(n *doc.Node) Property {
	switch {
	case n.Form == doc.Object:
		members := Properties{}
		for m := range n.Items {
			members[m.Name] = plainValue(m)
		}
		return Property{Type: "class", Members: members}
	case n.Form == doc.Array && n.Text == "":
		list := Property{Type: "list"}
		for item := range n.Items {
			list.Items = append(list.Items, readProperty(item))
		}
		return list
	case n.Quoted || n.Form == doc.Array:
		return Property{Type: "string", Value: n.Text}
	case n.Text == "true" || n.Text == "false":
		return Property{Type: "bool", Value: n.Text}
	}
	return Property{Type: "float", Value: n.Text}
}
