package instructions_test

import (
	"fmt"

	"github.com/warren2d/warren/instructions"
)

// A masked sprite, and then a plain one.
func ExampleSet() {
	var set instructions.Set
	set.Add(instructions.Instruction{Kind: instructions.PushEffect})
	set.Add(instructions.Instruction{Kind: instructions.Batch})
	fmt.Println(len(set.List()), set.InEffect())
	set.Add(instructions.Instruction{Kind: instructions.PopEffect})
	set.Add(instructions.Instruction{Kind: instructions.Batch})
	fmt.Println(len(set.List()), set.InEffect())
	// Output:
	// 2 true
	// 4 false
}
