// Package tooltest starts the programs that shaderbuild's tests need.
package tooltest

import (
	"bytes"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/warren2d/warren/internal/testkit/need"
)

// Must fails the test on an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Need ends the test if err says that a tool is missing: see [need.Missing].
func Need(t testing.TB, err error) {
	t.Helper()
	need.Present(t, err)
}

// Path returns where a program that the test needs is.
func Path(t testing.TB, program string) string {
	t.Helper()
	path, err := exec.LookPath(program)
	Need(t, err)
	return path
}

// Await waits until something is true.
func Await(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for start := time.Now(); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Since(start) > time.Minute {
			t.Fatalf("still waiting for %s", what)
		}
	}
}

// Text collects what a process prints, while the test reads it.
type Text struct {
	mutex sync.Mutex
	bytes bytes.Buffer
}

func (x *Text) Write(p []byte) (int, error) {
	x.mutex.Lock()
	defer x.mutex.Unlock()
	return x.bytes.Write(p)
}

func (x *Text) String() string {
	x.mutex.Lock()
	defer x.mutex.Unlock()
	return x.bytes.String()
}

// Process is a program that ends with the test, at the latest.
type Process struct {
	*exec.Cmd
	Out, Err Text
	ended    chan struct{}
}

// Start starts a command.
func Start(t testing.TB, cmd *exec.Cmd) *Process {
	t.Helper()
	p := &Process{Cmd: cmd, ended: make(chan struct{})}
	cmd.Stdout, cmd.Stderr = &p.Out, &p.Err
	Must(t, cmd.Start())
	go func() {
		_ = cmd.Wait() // Exit reports the status
		close(p.ended)
	}()
	t.Cleanup(p.Kill)
	return p
}

// Kill ends the process without warning.
func (p *Process) Kill() {
	_ = p.Process.Kill() // it may have ended already
	<-p.ended
}

// Exit waits for the process, and checks its exit status.
func (p *Process) Exit(t testing.TB, want int) *Process {
	t.Helper()
	select {
	case <-p.ended:
	case <-time.After(3 * time.Minute):
		p.Kill()
	}
	got := p.ProcessState.ExitCode()
	if got != want {
		t.Fatalf("exit status %d, want %d:\n%s%s", got, want, &p.Out, &p.Err)
	}
	return p
}

// AwaitText waits until the process has printed text.
func (p *Process) AwaitText(t testing.TB, text string) {
	t.Helper()
	Await(t, fmt.Sprintf("%s to print %q", p.Args, text), func() bool {
		return strings.Contains(p.Out.String()+p.Err.String(), text)
	})
}

// Redis is a real redis-server on loopback.
type Redis struct {
	*Process
	Address, URL string
}

// StartRedis starts a server. With a --tls flag among args, it speaks only TLS.
func StartRedis(t testing.TB, args ...string) Redis {
	t.Helper()
	path := Path(t, "redis-server")
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	Must(t, err)
	address := listener.Addr().String()
	Must(t, listener.Close())
	_, port, _ := strings.Cut(address, ":")
	ports := []string{"--port", port}
	if strings.Contains(strings.Join(args, " "), "--tls") {
		ports = []string{"--port", "0", "--tls-port", port}
	}
	cmd := exec.Command(path, append(append(ports, "--bind", "127.0.0.1", "--save", "", "--dir", t.TempDir()), args...)...)
	return Redis{Process: Start(t, cmd), Address: address, URL: "redis://" + address}.ready(t)
}

// Restart starts a killed server again, empty, at the same address.
func (r Redis) Restart(t testing.TB) Redis {
	t.Helper()
	r.Process = Start(t, exec.Command(r.Path, r.Args[1:]...))
	return r.ready(t)
}

func (r Redis) ready(t testing.TB) Redis {
	t.Helper()
	r.AwaitText(t, "Ready to accept connections")
	return r
}

// WrapGlslang returns a PATH on which glslang runs a shell script before it compiles. In that,
// `await FILE` waits for a file, for as long as the test lasts and its caller lives.
func WrapGlslang(t testing.TB, script string) string {
	t.Helper()
	dir := t.TempDir()
	wrapper := fmt.Sprintf(`#!/bin/sh
await() { until [ -e "$1" ]; do [ -d '%[1]s' ] && kill -0 $PPID || exit 1; sleep 0.05; done; }
if [ "$1" != --version ]; then :; %[2]s
fi
exec '%[3]s' "$@"
`, dir, script, Path(t, "glslangValidator"))
	Must(t, os.WriteFile(filepath.Join(dir, "glslangValidator"), []byte(wrapper), 0o755))
	return dir + string(filepath.ListSeparator) + os.Getenv("PATH")
}
