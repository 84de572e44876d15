package main

import (
	"io/fs"
	"os"
	"strings"
	"testing"
)

func TestGeneratedFilesAreCurrent(t *testing.T) {
	root := os.DirFS("../..")
	for folder, output := range outputs {
		want, err := generate(root, folder)
		if err != nil {
			t.Fatal(err)
		}
		got, err := fs.ReadFile(root, output)
		if err != nil {
			t.Fatal(err)
		}
		if strings.ReplaceAll(string(got), "\r\n", "\n") != string(want) { // Git may check out either
			t.Errorf("%s is out of date: run `go generate ./%s`", output, folder)
		}
	}
}
