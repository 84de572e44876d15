package pagescript

import (
	"errors"
	"syscall/js"
)

// Load returns the function whose text is source.
func Load(source string) (js.Value, error) {
	table := js.Global().Get(Table)
	if table.Truthy() {
		function := table.Get(Key(source))
		if function.Truthy() {
			return function, nil
		}
	}
	return compile(source)
}

func compile(source string) (function js.Value, err error) {
	defer func() {
		thrown := recover()
		if thrown != nil {
			err = errors.Join(errNotInPage, thrown.(js.Error))
		}
	}()
	return js.Global().Get("Function").New("return (" + source + "\n)").Invoke(), nil
}

var errNotInPage = errors.New("the page must load the warren.js that was built with this program, " +
	"or its content security policy must allow 'unsafe-eval'")
