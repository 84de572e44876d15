//go:build !js

package main

import (
	"bufio"
	"os"
)

func listen() {
	go func() {
		for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
			commands <- lines.Text()
		}
	}()
}
