package ldtk

import (
	"image"
	"image/color"
	"strconv"
	"strings"

	"github.com/warren2d/warren/assets/internal/doc"
)

// Fields are the custom fields of a level or an entity, by name. The methods give zero for a field
// that is missing, null or of another type.
type Fields map[string]Field

// Field is one custom field, or one item of an array.
type Field struct {
	// Type is as LDtk names it, such as "Int", "FilePath", "LocalEnum.Item" or "Array<Point>".
	Type string
	Null bool
	// Value is a single value as written. A file's is a name for the Loader, and a reference's is
	// the IID of its entity.
	Value   string
	Point   image.Point // a column and row of the entity's layer
	Picture Picture     // of a tile, or the icon of an enum's value
	Entity  *Entity     // that a reference points to; nil if it is in a level that was not loaded
	Items   []Field     // of an array
}

// String returns the text of a single value of any type.
func (f Fields) String(name string) string { return f[name].Value }

// Float returns a number.
func (f Fields) Float(name string) float64 {
	v, _ := strconv.ParseFloat(f[name].Value, 64)
	return v
}

// Int returns a number without its fraction.
func (f Fields) Int(name string) int { return int(f.Float(name)) }

// Bool returns a flag.
func (f Fields) Bool(name string) bool { return f[name].Value == "true" }

// Color returns a colour.
func (f Fields) Color(name string) color.NRGBA {
	c, _ := doc.ParseColor(f[name].Value)
	return c
}

// Point returns a column and row.
func (f Fields) Point(name string) image.Point { return f[name].Point }

// Entity returns the entity that a reference points to.
func (f Fields) Entity(name string) *Entity { return f[name].Entity }

// Items returns the items of an array.
func (f Fields) Items(name string) []Field { return f[name].Items }

func (r *reader) readFields(owner *doc.Node) (fields Fields) {
	for n := range owner.Child("fieldInstances").Items {
		if fields == nil {
			fields = Fields{}
		}
		f := r.readField(n.String("__type"), n.Child("__value"))
		if f.Picture.Tileset == nil {
			f.Picture = r.readPicture(n.Child("__tile"))
		}
		fields[n.String("__identifier")] = f
	}
	return fields
}

func (r *reader) readField(kind string, value *doc.Node) Field {
	f := Field{Type: kind}
	switch {
	case value == nil || value.Form == doc.Value && value.Text == "" && !value.Quoted:
		f.Null = true
	case value.Form == doc.Array:
		f.Items = r.readItems(strings.TrimSuffix(strings.TrimPrefix(kind, "Array<"), ">"), value)
	case value.Has("cx"):
		f.Point = image.Pt(value.Int("cx"), value.Int("cy"))
	case value.Has("tilesetUid"):
		f.Picture = r.readPicture(value)
	case value.Has("entityIid"):
		f.Value = value.String("entityIid")
	case kind == "FilePath":
		f.Value = r.root.Path(value.Text) // from the project, even in a level's own file
	default:
		f.Value = value.Text
	}
	return f
}

func (r *reader) readItems(kind string, list *doc.Node) (items []Field) {
	if list.Text == "" {
		r.spend(&r.things, maxThings, list, list.Len(), thingsInError)
		for item := range list.Items {
			items = append(items, r.readField(kind, item))
		}
		return items
	}
	if !r.spend(&r.things, maxThings, list, strings.Count(list.Text, ",")+1, thingsInError) {
		return nil
	}
	for number := range list.Scalars {
		items = append(items, Field{Type: kind, Value: number, Null: number == ""})
	}
	return items
}

// resolve fills in the entities that the references among the fields point to.
func (f Fields) resolve(entities map[string]*Entity) {
	for name, field := range f {
		if !strings.Contains(field.Type, "EntityRef") {
			continue
		}
		field.Entity = entities[field.Value]
		for i := range field.Items {
			field.Items[i].Entity = entities[field.Items[i].Value]
		}
		f[name] = field
	}
}
