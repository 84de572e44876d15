// Echo prints its arguments and a variable, logs an error and fails.
package main

import (
	"os"
	"syscall/js"
)

func main() {
	println(os.Args[1], os.Getenv("WHO"), js.Global().Get("document").Call("querySelector", "p").Get("textContent").String())
	js.Global().Get("console").Call("error", "oops")
	os.Exit(3)
}
