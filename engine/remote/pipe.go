package remote

import (
	"errors"
	"fmt"
	"unsafe"
)

// A message of any length crosses as chunks.
const chunkBytes = 128 << 10

// The first byte of a chunk is one of these.
const (
	moreChunks byte = iota
	lastChunk
)

// conduit carries chunks. One that is received holds until the next is.
type conduit interface {
	send(chunk []byte) error
	receive() ([]byte, error)
}

var errMalformed = errors.New("malformed message")

func malformed(format string, args ...any) error {
	return fmt.Errorf("%w: %s", errMalformed, fmt.Sprintf(format, args...))
}

// memory returns the bytes of values, whose type must hold no pointer.
func memory[T any](values []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(values[0])))
}

// writer sends messages. After an error it sends nothing more.
type writer struct {
	to    conduit
	chunk []byte
	bytes int64
	err   error
}

func newWriter(to conduit) writer { return writer{to: to, chunk: make([]byte, 1, chunkBytes)} }

func (w *writer) write(data []byte) {
	for w.err == nil {
		n := copy(w.chunk[len(w.chunk):chunkBytes], data)
		w.chunk = w.chunk[:len(w.chunk)+n]
		data = data[n:]
		if len(data) == 0 {
			return
		}
		w.flush(moreChunks)
	}
}

func (w *writer) flush(kind byte) {
	w.chunk[0] = kind
	if w.err == nil {
		w.err = w.to.send(w.chunk)
		w.bytes += int64(len(w.chunk))
	}
	w.chunk = w.chunk[:1]
}

// end sends the rest of the message.
func (w *writer) end() error {
	w.flush(lastChunk)
	return w.err
}

func (w *writer) text(s string) {
	put(w, uint32(len(s)))
	w.write(unsafe.Slice(unsafe.StringData(s), len(s)))
}

func put[T any](w *writer, value T) { w.write(memory(unsafe.Slice(&value, 1))) }

// reader receives messages. After a fault it leaves what it should fill as it was,
// so whatever was read must not be trusted until fault has been seen to be nil.
type reader struct {
	from   conduit
	rest   []byte // of the chunk
	last   bool
	bytes  int64
	fault  error // in this message
	broken error // the conduit, for good
	words  []byte
}

// begin waits for the next message.
func (r *reader) begin() error {
	r.last, r.fault = false, nil
	r.next()
	return r.broken
}

func (r *reader) next() {
	chunk, err := r.from.receive()
	if err == nil && !wellFormed(chunk) {
		err = malformed("a bad chunk of %d bytes", len(chunk))
	}
	if err != nil {
		r.rest, r.last = nil, true
		r.fault, r.broken = err, err
		return
	}
	r.rest = chunk[1:]
	r.last = chunk[0] == lastChunk
	r.bytes += int64(len(chunk))
}

// wellFormed lets only the last chunk of a message be short.
func wellFormed(chunk []byte) bool {
	if len(chunk) == 0 {
		return false
	}
	return chunk[0] == lastChunk || chunk[0] == moreChunks && len(chunk) == chunkBytes
}

func (r *reader) read(data []byte) {
	for r.fault == nil {
		n := copy(data, r.rest)
		r.rest, data = r.rest[n:], data[n:]
		if len(data) == 0 {
			return
		}
		if r.last {
			r.fault = malformed("it ends too soon")
		} else {
			r.next()
		}
	}
}

// end returns an error unless all of the message was read, and all was well.
func (r *reader) end() error {
	if r.fault == nil && (len(r.rest) > 0 || !r.last) {
		r.fault = malformed("it goes on past its end")
	}
	return r.fault
}

// skip discards the rest of the message.
func (r *reader) skip() {
	for !r.last {
		r.next()
	}
}

// text returns bytes that hold until it is next called.
func (r *reader) text(most uint32) []byte {
	n := get[uint32](r)
	if n > most && r.fault == nil {
		r.fault = malformed("a text of %d bytes, where %d is the most", n, most)
	}
	if r.fault != nil {
		return nil
	}
	r.words = grown(r.words[:0], int(n))
	r.read(r.words)
	return r.words
}

func get[T any](r *reader) (value T) {
	r.read(memory(unsafe.Slice(&value, 1)))
	return value
}

// grown returns s with at least n elements. The new ones are zero.
func grown[T any](s []T, n int) []T {
	old := len(s)
	if n > cap(s) {
		return append(s, make([]T, n-old)...)
	}
	if n > old {
		s = s[:n]
		clear(s[old:])
	}
	return s
}
