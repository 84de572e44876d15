package glapi

import (
	_ "embed"
	"syscall/js"
	"unsafe"

	"github.com/warren2d/warren/internal/pagescript"
)

//go:embed replay.js
var replaySource string

// op is the number of a call that a queue can hold.
type op uint32

var opNames []any // of strings, as js.ValueOf takes them

// define numbers one of the calls in replay.js. Inlined, each use would add to a download.
//
//go:noinline
func define(name string) op {
	opNames = append(opNames, name)
	return op(len(opNames) - 1)
}

// queue collects calls as words, and has JavaScript run them all in one crossing.
type queue struct {
	// words[0] is set when the context is lost. Each call follows as a word of op and length, and
	// then its arguments.
	words []uint32
	bytes []byte   // copies of small uploads; it never grows, so their addresses hold
	large []byte   // an upload that is read where it lies
	sink  js.Value // see replay.js
}

func newQueue(gl js.Value) (queue, error) {
	replay, err := pagescript.Load(replaySource)
	if err != nil {
		return queue{}, err
	}
	return queue{
		words: make([]uint32, 1, 1<<14),
		bytes: make([]byte, 0, 1<<18),
		sink:  replay.Invoke(gl, opNames),
	}, nil
}

func (q *queue) put(o op, arguments ...uint32) {
	q.words = append(append(q.words, uint32(o)|uint32(len(arguments))<<8), arguments...)
	if q.large != nil || len(q.words) > cap(q.words)-16 {
		q.run()
	}
}

// attach returns an address at which the next call that is put will find data.
func (q *queue) attach(data []byte) uint32 {
	if len(data) > min(1<<14, cap(q.bytes)-len(q.bytes)) {
		return q.lend(data)
	}
	start := len(q.bytes)
	// The next upload may be read as words. The capacity is whole words, so this stays inside it.
	q.bytes = append(q.bytes, data...)[:start+(len(data)+3)&^3]
	return address(q.bytes[start:])
}

// lend is attach with no copy: the next call runs at once, and may write to data.
func (q *queue) lend(data []byte) uint32 {
	q.large = data
	return address(data)
}

func address(data []byte) uint32 { return uint32(uintptr(unsafe.Pointer(unsafe.SliceData(data)))) }

// run makes the queued calls.
func (q *queue) run() {
	js.CopyBytesToJS(q.sink, unsafe.Slice((*byte)(unsafe.Pointer(&q.words[0])), 4*len(q.words)))
	q.words, q.bytes, q.large = q.words[:1], q.bytes[:0], nil
}

func (q *queue) lost() bool { return q.words[0] != 0 }

// object makes the queued calls and returns one of the objects.
func (q *queue) object(name Object) js.Value {
	q.run()
	return q.sink.Get("objects").Index(int(name))
}
