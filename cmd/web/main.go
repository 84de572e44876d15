// Command web builds programs for the browser as static files: a folder with a page for each, and a
// gallery that lists them.
//
//	web [-out DIR] [-page FILE] [-serve] [-addr HOST:PORT] PACKAGE...
//
// It never replaces a file that it did not write, or that was edited since. A web.json beside a
// program's source describes it, and names the flags that its address may set. See docs/web.md.
package main

// Games run this command from their own modules, whose go.sum has only what the game imports. So it
// imports nothing from other modules.

import (
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"time"
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("web: ")
	s := site{log: os.Stdout}
	flag.StringVar(&s.out, "out", "build/web", "the `folder` to write")
	flag.StringVar(&s.page, "page", "", "an HTML `file` of yours to be each program's page")
	serving := flag.Bool("serve", false, "then serve the folder until interrupted")
	addr := flag.String("addr", "127.0.0.1:8080", "the `address` to serve on")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: web [flags] PACKAGE...")
		flag.PrintDefaults()
	}
	flag.Parse()
	if flag.NArg() == 0 {
		flag.Usage()
		os.Exit(2)
	}
	err := s.build(flag.Args())
	if err == nil && *serving {
		err = serve(s.out, *addr)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func serve(folder, addr string) error {
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		return fmt.Errorf("%w: choose another address with -addr", err)
	}
	fmt.Printf("Serving on http://%s/ until interrupted\n", listener.Addr())
	files := http.FileServer(http.Dir(folder))
	fresh := func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-cache") // so that a reload shows the latest build
		files.ServeHTTP(w, r)
	}
	server := http.Server{Handler: http.HandlerFunc(fresh), ReadHeaderTimeout: time.Minute}
	return server.Serve(listener)
}
