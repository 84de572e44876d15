//go:build !linux && !js

package main

import "io/fs"

// unpackLoaders has nothing to do where the system or the driver brings its own.
func unpackLoaders(fs.FS, string) (environment []string, err error) { return nil, nil }
