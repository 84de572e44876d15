package build

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/warren2d/warren/shaderbuild/internal/compile"
)

// Cache is a folder with a file for each result. Builds may share it. The empty Cache keeps nothing.
type Cache string

// checksum is an entry's first line. It covers the key and the result, which follows as JSON, so
// that a damaged or misplaced entry is never taken for a pass.
func checksum(key string, result []byte) string {
	return fmt.Sprintf("%x", sha256.Sum256(append([]byte(key), result...)))
}

func (c Cache) get(key string) (result compile.Result, ok bool) {
	if c == "" {
		return result, false
	}
	data, err := os.ReadFile(filepath.Join(string(c), key))
	sum, encoded, _ := bytes.Cut(data, []byte("\n"))
	if err != nil || string(sum) != checksum(key, encoded) {
		return result, false
	}
	err = json.Unmarshal(encoded, &result)
	return result, err == nil
}

func (c Cache) put(key string, result compile.Result) error {
	if c == "" {
		return nil
	}
	if err := os.MkdirAll(string(c), 0o755); err != nil {
		return err
	}
	encoded, err := json.Marshal(result)
	if err != nil {
		return err
	}
	file, err := os.CreateTemp(string(c), "new")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = fmt.Fprintf(file, "%s\n%s", checksum(key, encoded), encoded)
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), filepath.Join(string(c), key))
}
