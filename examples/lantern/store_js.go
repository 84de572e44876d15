package main

import (
	"fmt"
	"syscall/js"
)

// store is the key under which the browser's local storage keeps the options.
type store string

func defaultStore() string { return "warren-lantern" }

// read returns nil if nothing has been saved.
func (s store) read() ([]byte, error) {
	value, err := localStorage("getItem", string(s))
	if err != nil || value.IsNull() {
		return nil, err
	}
	return []byte(value.String()), nil
}

func (s store) write(data []byte) error {
	_, err := localStorage("setItem", string(s), string(data))
	return err
}

// localStorage calls a method of the storage, which throws if it is full or the visitor has blocked it.
func localStorage(method string, args ...any) (result js.Value, err error) {
	defer func() {
		if thrown := recover(); thrown != nil {
			err = fmt.Errorf("%v", thrown)
		}
	}()
	storage := js.Global().Get("Reflect").Call("get", js.Global(), "localStorage") // Get would not catch it
	return storage.Call(method, args...), nil
}
