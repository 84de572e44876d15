package aseprite

import (
	"encoding/hex"
	"math"
	"strconv"

	"github.com/warren2d/warren/assets/internal/doc"
)

func (p *parser) readUserData(in *doc.Cursor) (data UserData) {
	const hasText, hasColor, hasProperties = 1, 2, 4
	flags := in.Dword()
	if flags&hasText != 0 {
		data.Text = readString(in)
	}
	if flags&hasColor != 0 {
		data.Color = readColor(in)
	}
	if flags&hasProperties == 0 {
		return data
	}
	in.Dword() // the size
	for tables := p.spend(in, in.Dword()); tables > 0 && !in.Failed(); tables-- {
		extension := in.Dword()
		table := p.readProperties(in, 0)
		if extension == 0 {
			data.Properties = table
		}
	}
	return data
}

func (p *parser) readProperties(in *doc.Cursor, depth int) Properties {
	table := Properties{}
	for count := p.spend(in, in.Dword()); count > 0 && !in.Failed(); count-- {
		name := readString(in)
		table[name] = p.readProperty(in, in.Word(), depth)
	}
	return table
}

// The types of property, by their numbers in the file.
const (
	boolType = iota + 1
	int8Type
	uint8Type
	int16Type
	uint16Type
	int32Type
	uint32Type
	int64Type
	uint64Type
	fixedType
	floatType
	doubleType
	stringType
	pointType
	sizeType
	rectType
	listType
	tableType
	uuidType
)

func (p *parser) readProperty(in *doc.Cursor, kind, depth int) (v Property) {
	if depth > maxNesting {
		in.Fail("the properties are over the limit of %d levels", maxNesting)
		return v
	}
	switch kind {
	case boolType:
		v.Value = strconv.FormatBool(in.Byte() != 0)
	case int8Type, int16Type, int32Type, int64Type:
		v.Value = strconv.FormatInt(in.Int(1<<((kind-int8Type)/2)), 10)
	case uint8Type, uint16Type, uint32Type, uint64Type:
		v.Value = strconv.FormatUint(in.Uint(1<<((kind-uint8Type)/2)), 10)
	case fixedType:
		v.Value = strconv.FormatFloat(float64(in.Int(4))/(1<<16), 'g', -1, 64)
	case floatType:
		v.Value = strconv.FormatFloat(float64(math.Float32frombits(uint32(in.Uint(4)))), 'g', -1, 32)
	case doubleType:
		v.Value = strconv.FormatFloat(math.Float64frombits(in.Uint(8)), 'g', -1, 64)
	case stringType:
		v.Value = readString(in)
	case uuidType:
		v.Value = hex.EncodeToString(in.Bytes(16))
	case pointType, sizeType:
		v.Items = p.readItems(in, 2, int32Type, depth)
	case rectType:
		v.Items = p.readItems(in, 4, int32Type, depth)
	case listType:
		count, itemKind := in.Dword(), in.Word()
		v.Items = p.readItems(in, count, itemKind, depth)
	case tableType:
		v.Members = p.readProperties(in, depth+1)
	default:
		in.Fail("a property has the unknown type %d", kind)
	}
	return v
}

// readItems reads a list of one type, or with a type before each item if kind is 0.
func (p *parser) readItems(in *doc.Cursor, count int64, kind, depth int) (items []Property) {
	for left := p.spend(in, count); left > 0 && !in.Failed(); left-- {
		itemKind := kind
		if kind == 0 {
			itemKind = in.Word()
		}
		items = append(items, p.readProperty(in, itemKind, depth+1))
	}
	return items
}
