package wgpu

import (
	"os"
	"syscall"
	"unsafe"

	"github.com/ebitengine/purego"
)

// The parts of a 64-bit ELF image that redirectAbort reads. Package debug/elf would add to every game's size.
type (
	elfHeader struct {
		_            [32]byte
		segmentsAt   uintptr
		_            [16]byte
		segmentCount uint16
	}
	elfSegment struct {
		kind, _                uint32
		_, address, _, _, size uintptr
		_                      uintptr
	}
)

// segmentRELRO is the kind of segment that holds a library's imports, and is read-only once they are filled in.
const segmentRELRO = 0x6474e552

// redirectAbort has one library call another function in place of abort, and reports whether it could. The
// rest of the process is not affected, as it would be by a handler of SIGABRT.
func redirectAbort(library, replacement uintptr) (done bool) {
	abort, err := purego.Dlsym(purego.RTLD_DEFAULT, "abort")
	if err != nil {
		return false
	}
	base := baseOf(library)
	if base == 0 {
		return false
	}
	header := pointer[elfHeader](base)
	for _, segment := range unsafe.Slice(pointer[elfSegment](base+header.segmentsAt), header.segmentCount) {
		if segment.kind != segmentRELRO {
			continue
		}
		words := unsafe.Slice(pointer[uintptr](base+segment.address), segment.size/8)
		for i := range words {
			if words[i] == abort && overwrite(&words[i], replacement, base+segment.address+segment.size) {
				done = true
			}
		}
	}
	return done
}

// baseOf returns where a library is loaded, or 0.
func baseOf(library uintptr) uintptr {
	symbol, _ := purego.Dlsym(library, "wgpuGetVersion") // 0 if it is missing, which dladdr refuses
	dladdr, err := purego.Dlsym(purego.RTLD_DEFAULT, "dladdr")
	if err != nil {
		return 0
	}
	info := new(struct{ _, base, _, _ uintptr })
	purego.SyscallN(dladdr, symbol, uintptr(unsafe.Pointer(info)))
	return info.base
}

// overwrite changes a word of a RELRO segment. A page in which the segment ends was never made read-only.
func overwrite(word *uintptr, value, segmentEnd uintptr) bool {
	size := uintptr(os.Getpagesize())
	start := uintptr(unsafe.Pointer(word)) &^ (size - 1)
	if start+size > segmentEnd {
		*word = value
		return true
	}
	page := unsafe.Slice(pointer[byte](start), size)
	if syscall.Mprotect(page, syscall.PROT_READ|syscall.PROT_WRITE) != nil {
		return false
	}
	*word = value
	_ = syscall.Mprotect(page, syscall.PROT_READ) // a page that stays writable works as well
	return true
}
