package mapview

import (
	"fmt"
	"strings"
)

// NoLayer returns the message for a layer's name that a map or a level lacks, given those that it has.
func NoLayer(name string, names []string) string {
	const listed = 30
	for _, known := range names {
		if strings.EqualFold(strings.TrimSpace(known), strings.TrimSpace(name)) {
			return fmt.Sprintf("has no layer %q, but it has %q", name, known)
		}
	}
	if len(names) > listed {
		return fmt.Sprintf("has no layer %q; it has %.60q and %d more", name, names[:listed], len(names)-listed)
	}
	return fmt.Sprintf("has no layer %q; it has %.60q", name, names)
}
