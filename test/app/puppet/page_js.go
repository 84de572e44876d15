package main

import "syscall/js"

func listen() {
	js.Global().Set("tell", js.FuncOf(func(_ js.Value, args []js.Value) any {
		commands <- args[0].String()
		return ""
	}))
}
