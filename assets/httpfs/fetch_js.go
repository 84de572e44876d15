package httpfs

import (
	"io"
	"syscall/js"

	"github.com/warren2d/warren/internal/promise"
)

func get(url string) (response, error) {
	// The browser checks its copy with the server each time, so that changed files are seen.
	r, err := promise.Await(js.Global().Call("fetch", url, map[string]any{"cache": "no-cache"}))
	if err != nil {
		return response{}, err
	}
	header := func(name string) string {
		value := r.Get("headers").Call("get", name)
		if value.Truthy() {
			return value.String()
		}
		return ""
	}
	body := &stream{}
	if r.Get("body").Truthy() {
		body.reader = r.Get("body").Call("getReader")
	}
	return response{r.Get("status").Int(), header, body}, nil
}

// stream reads a ReadableStream.
type stream struct {
	reader js.Value // undefined once closed, and for an empty body
	chunk  js.Value // what is left of the last Uint8Array
	left   int
}

func (s *stream) Read(p []byte) (int, error) {
	for s.left == 0 {
		if !s.reader.Truthy() {
			return 0, io.EOF
		}
		next, err := promise.Await(s.reader.Call("read"))
		if err != nil {
			return 0, err
		}
		if next.Get("done").Bool() {
			return 0, io.EOF
		}
		s.chunk = next.Get("value")
		s.left = s.chunk.Length()
	}
	n := js.CopyBytesToGo(p, s.chunk)
	s.chunk, s.left = s.chunk.Call("subarray", n), s.left-n
	return n, nil
}

func (s *stream) Close() (err error) {
	if s.reader.Truthy() {
		_, err = promise.Await(s.reader.Call("cancel"))
	}
	*s = stream{}
	return err
}
