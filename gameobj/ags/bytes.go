package ags

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
)

var errCutOff = errors.New("the data is cut off")

// A cursor reads little-endian fields. It keeps its first error and returns
// zeros from then on, so a parser reads like the format and checks once.
type cursor struct {
	rest []byte
	err  error
}

func (c *cursor) fail(err error) {
	if c.err == nil {
		c.err, c.rest = err, nil
	}
}

// take returns the next n bytes without copying them, or nil on failure.
func (c *cursor) take(n int) []byte { return c.take64(int64(n)) }

func (c *cursor) take64(n int64) []byte {
	if n < 0 {
		c.fail(fmt.Errorf("invalid length %d", n))
	} else if n > int64(len(c.rest)) {
		c.fail(errCutOff)
	}
	if c.err != nil {
		return nil
	}
	taken := c.rest[:n:n]
	c.rest = c.rest[n:]
	return taken
}

func (c *cursor) unsigned(size int) uint64 {
	var padded [8]byte
	copy(padded[:], c.take(size))
	return binary.LittleEndian.Uint64(padded[:])
}

func (c *cursor) u8() int     { return int(c.unsigned(1)) }
func (c *cursor) u16() int    { return int(c.unsigned(2)) }
func (c *cursor) i16() int    { return int(int16(c.unsigned(2))) }
func (c *cursor) i32() int    { return int(int32(c.unsigned(4))) }
func (c *cursor) u32() uint32 { return uint32(c.unsigned(4)) }
func (c *cursor) i64() int64  { return int64(c.unsigned(8)) }

// count passes on a number of things just read, or fails if it is out of range.
func (c *cursor) count(n, limit int, things string) int {
	if n < 0 || n > limit {
		c.fail(fmt.Errorf("%d %s, the limit is %d", n, things, limit))
		return 0
	}
	return n
}

// prefixed returns bytes that follow their 32-bit length.
func (c *cursor) prefixed() []byte { return c.take64(int64(c.u32())) }

// padded returns the text in a zero-padded field of n bytes.
func (c *cursor) padded(n int) []byte {
	text, _, _ := bytes.Cut(c.take(n), []byte{0})
	return text
}

func (c *cursor) zeroTerminated() []byte {
	text, rest, found := bytes.Cut(c.rest, []byte{0})
	if !found {
		c.fail(errCutOff)
	}
	c.rest = rest
	return text
}
