//go:build unix

package headless

import "github.com/ebitengine/purego"

// bind loads a library and points each func variable at the function of that name. A *uintptr
// gets the function's address, for call.
func bind(path string, functions map[string]any) (library uintptr, err error) {
	library, err = purego.Dlopen(path, purego.RTLD_NOW|purego.RTLD_LOCAL)
	if err != nil {
		return 0, err
	}
	for name, variable := range functions {
		address, err := purego.Dlsym(library, name)
		if err != nil {
			return 0, err
		}
		if raw, ok := variable.(*uintptr); ok {
			*raw = address
		} else {
			purego.RegisterFunc(variable, address)
		}
	}
	return library, nil
}

// call calls a C function that has no arguments. Unlike a bound func, it allocates nothing.
func call(function uintptr) uintptr {
	result, _, _ := purego.SyscallN(function)
	return result
}
