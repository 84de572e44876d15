//go:build !js

package app

/*
#include <stdint.h>
#ifdef _WIN32
#include <windows.h>
static uintptr_t warrenThread(void) { return GetCurrentThreadId(); }
#else
#include <pthread.h>
static uintptr_t warrenThread(void) { return (uintptr_t)pthread_self(); }
#endif
*/
import "C"

import (
	"runtime"
	"time"
)

var mainThreadID C.uintptr_t

// Initialisation runs on the main thread, and macOS takes window calls from no other.
func init() {
	runtime.LockOSThread()
	mainThreadID = C.warrenThread()
}

func onMainThread() bool { return C.warrenThread() == mainThreadID }

const (
	busyPollInterval = time.Millisecond      // however fast frames come
	idlePollInterval = 20 * time.Millisecond // while none come
)

// mainThread runs the renderer's tasks and the window's in the order of their posting, and polls
// for events in between. It sleeps on a channel, which is cheaper to wake than the window system.
type mainThread struct {
	tasks    chan func()
	finished chan struct{}
	poll     func()
	polled   time.Time
	pollTask func() // made once, so that pollNow does not allocate
	stopped  bool   // serve has returned
}

func newMainThread(poll func()) *mainThread {
	m := &mainThread{tasks: make(chan func(), 64), finished: make(chan struct{}, 1), poll: poll}
	m.pollTask = func() {
		m.pollAfter(0)
		m.finished <- struct{}{}
	}
	return m
}

func (m *mainThread) serve(done <-chan struct{}) {
	idle := time.NewTicker(idlePollInterval)
	defer idle.Stop()
	for {
		select {
		case task := <-m.tasks:
			task()
		case <-idle.C:
		case <-done:
			m.stopped = true
			return
		}
		m.pollAfter(busyPollInterval)
	}
}

func (m *mainThread) pollAfter(interval time.Duration) {
	if time.Since(m.polled) >= interval {
		m.poll()
		m.polled = time.Now()
	}
}

func (m *mainThread) post(task func()) { m.tasks <- task }

// call posts a task and waits for it. Only the game's goroutine uses it.
func (m *mainThread) call(task func()) {
	if m.stopped {
		panic("app: the window is used after Run has returned: the last chance is Game.Cleanup")
	}
	m.tasks <- func() {
		task()
		m.finished <- struct{}{}
	}
	<-m.finished
}

// pollNow returns once the inbox has every event up to now.
func (m *mainThread) pollNow() {
	m.tasks <- m.pollTask
	<-m.finished
}
