// Package fields reads the little-endian fields of a binary file that is in memory.
package fields

import (
	"encoding/binary"
	"errors"
)

// ErrCutOff is the error for reading past the end.
var ErrCutOff = errors.New("the file is cut off")

// Reader takes fields from the front of its bytes. Once it has run out it reads zeros, so
// a caller can read a whole record and then look at Err once.
type Reader struct {
	rest []byte
	err  error
}

// NewReader returns a reader of data, which it does not copy.
func NewReader(data []byte) *Reader { return &Reader{rest: data} }

// Err returns ErrCutOff if any read went past the end.
func (r *Reader) Err() error { return r.err }

// Len returns the number of bytes that are left.
func (r *Reader) Len() int { return len(r.rest) }

// Bytes takes n bytes, or returns nil if there are not that many.
func (r *Reader) Bytes(n int64) []byte {
	if n < 0 || n > int64(len(r.rest)) {
		r.rest, r.err = nil, ErrCutOff
		return nil
	}
	taken := r.rest[:n:n]
	r.rest = r.rest[n:]
	return taken
}

// Rest takes all that is left.
func (r *Reader) Rest() []byte { return r.Bytes(int64(len(r.rest))) }

// Read takes a number, or a struct or an array of them.
func Read[T any](r *Reader) T {
	var value T
	data := r.Bytes(int64(binary.Size(&value)))
	_, _ = binary.Decode(data, binary.LittleEndian, &value) // It fails only where Bytes did.
	return value
}
