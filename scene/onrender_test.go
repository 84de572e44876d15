package scene

import (
	"slices"
	"testing"
)

func TestRenderHooksRunInOrderUntilTakenOff(t *testing.T) {
	node := NewContainer()
	later := NewContainer()
	stage := NewContainer(node, later)
	var calls []string
	off := OnRender(node, func() { calls = append(calls, "first") })
	OnRender(node, func() { calls = append(calls, "second") })
	later.SetOnRender(func() { calls = append(calls, "own") })
	handle(stage).RunCallbacks()
	off()
	later.SetOnRender(nil)
	handle(stage).RunCallbacks()
	node.Destroy()
	handle(stage).RunCallbacks()
	if want := []string{"own", "first", "second", "second"}; !slices.Equal(calls, want) {
		t.Errorf("the calls were %v, not %v", calls, want)
	}
}
