package graph

import (
	"reflect"

	"github.com/warren2d/warren/internal/shadercode"
)

// Attributes are a node's own values for its shader's struct Attributes.
type Attributes struct {
	Fields  []shadercode.Field
	Values  []byte       // floats, end to end
	Version uint32       // rises with each change; 0 while they have never been anything but zero
	Checked reflect.Type // the Go type last found to have those fields
}
