package doc

import "syscall/js"

// toUTF8 leaves the work to the browser, since Go's tables would add 400 KB to a game's download.
func toUTF8(text, label string) (decoded string, ok bool) {
	defer func() { ok = recover() == nil }() // an unknown label throws
	bytes := js.Global().Get("Uint8Array").New(len(text))
	js.CopyBytesToJS(bytes, []byte(text))
	return js.Global().Get("TextDecoder").New(label).Call("decode", bytes).String(), true
}
