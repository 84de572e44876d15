// Package pagescript brings Warren's JavaScript to life in a page.
//
// A script is an embedded .js file that holds one function. cmd/web copies each that a program links
// into the program's warren.js, so a page needs no 'unsafe-eval'. A page without that file, which has
// only Go's wasm_exec.js, gets the embedded text compiled instead.
package pagescript

import (
	"hash/fnv"
	"strconv"
)

// Table is the global object that holds a page's scripts by Key.
const Table = "warrenScripts"

// Key names a script by its text, so that a program never calls another version of it.
func Key(source string) string {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(source))
	return strconv.FormatUint(hash.Sum64(), 16)
}
