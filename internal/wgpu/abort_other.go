//go:build !linux && !js

package wgpu

// redirectAbort is written only for Linux. On Windows, Rust ends the process with an instruction, not a call.
func redirectAbort(_, _ uintptr) bool { return false }
