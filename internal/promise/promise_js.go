package promise

import (
	"errors"
	"syscall/js"
)

// Await blocks the goroutine until a promise settles. The page runs meanwhile.
func Await(promise js.Value) (js.Value, error) {
	outcome, fulfilled := Settle(promise)
	if !fulfilled {
		return js.Undefined(), errors.New(js.Global().Call("String", outcome).String())
	}
	return outcome, nil
}

// Settle is Await for a caller that words the error itself. The outcome is the value, or the reason for a rejection.
func Settle(promise js.Value) (outcome js.Value, fulfilled bool) {
	done := make(chan struct{})
	handler := func(ok bool) js.Func {
		return js.FuncOf(func(_ js.Value, args []js.Value) any {
			outcome, fulfilled = args[0], ok
			close(done)
			return nil
		})
	}
	resolved, rejected := handler(true), handler(false)
	defer resolved.Release()
	defer rejected.Release()
	promise.Call("then", resolved, rejected)
	<-done
	return outcome, fulfilled
}
