package wasmbuild

import (
	"encoding/binary"
	"errors"
)

var errNotFromGo = errors.New("the WebAssembly is not laid out as Go's linker writes it")

// reader takes apart WebAssembly's binary format. After a failure it has nothing left, and gives zeros.
type reader struct {
	rest []byte
	err  error
}

func (r *reader) fail()      { r.rest, r.err = nil, errNotFromGo }
func (r *reader) more() bool { return len(r.rest) > 0 }

func (r *reader) bytes(count int) []byte {
	if count > len(r.rest) {
		r.fail()
		return nil
	}
	taken := r.rest[:count]
	r.rest = r.rest[count:]
	return taken
}

func (r *reader) byte() byte { return byte(r.littleEndian(1)) }

func (r *reader) littleEndian(size int) int64 {
	var word [8]byte
	copy(word[:], r.bytes(size))
	return int64(binary.LittleEndian.Uint64(word[:]))
}

// unsigned reads a number, which WebAssembly writes as Go does a varint.
func (r *reader) unsigned() uint64 {
	value, size := binary.Uvarint(r.rest)
	if size <= 0 {
		r.fail()
		return 0
	}
	r.rest = r.rest[size:]
	return value
}

// count reads the number of things that follow, each of which takes at least a byte.
func (r *reader) count() int {
	count := r.unsigned()
	if count > uint64(len(r.rest)) {
		r.fail()
		return 0
	}
	return int(count)
}

// sized reads a length, and then so many bytes.
func (r *reader) sized() []byte { return r.bytes(r.count()) }

func appendSized(out, data []byte) []byte {
	return append(binary.AppendUvarint(out, uint64(len(data))), data...)
}

// A signed number is in two's complement, seven bits to a byte, from the lowest up.
const (
	bitsInGroup = 7
	groupBits   = 0x7f
	signOfGroup = 0x40
	moreGroups  = 0x80
)

func (r *reader) signed() (value int64) {
	for shift := 0; ; shift += bitsInGroup {
		group := r.byte()
		value |= int64(group&groupBits) << shift
		if group&moreGroups != 0 {
			continue
		}
		if group&signOfGroup != 0 {
			value |= -1 << (shift + bitsInGroup)
		}
		return value
	}
}

func appendSigned(out []byte, value int64) []byte {
	for value < -signOfGroup || value >= signOfGroup {
		out = append(out, byte(value&groupBits|moreGroups))
		value >>= bitsInGroup
	}
	return append(out, byte(value&groupBits))
}
