package site

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
)

// These are from the binary format of WebAssembly, whose unsigned numbers are Go's varints.
const (
	wasmHeader  = "\x00asm\x01\x00\x00\x00"
	dataSection = 11
	// A segment is this, its address, endOfAddress, its length and its bytes.
	segmentStart = "\x00\x41" // it goes to memory 0, at an i32.const
	endOfAddress = 0x0b
)

var errNotFromGo = errors.New("the WebAssembly is not laid out as Go's linker writes it")

// joinData returns a module of Go's with its data in one segment. The linker starts a new segment
// after every eight zeros, and the addresses of all those compress far worse than the zeros do:
// the tutorial is 6% smaller gzipped without them.
func joinData(module []byte) ([]byte, error) {
	sections, ok := bytes.CutPrefix(module, []byte(wasmHeader))
	if !ok {
		return nil, errNotFromGo
	}
	joined := []byte(wasmHeader)
	for in := bytes.NewBuffer(sections); in.Len() > 0; {
		kind, _ := in.ReadByte() // the loop has seen that there is one
		body, err := readSized(in)
		if err == nil && kind == dataSection {
			body, err = joinSegments(bytes.NewBuffer(body))
		}
		if err != nil {
			return nil, err
		}
		joined = appendSized(append(joined, kind), body)
	}
	return joined, nil
}

// joinSegments returns the body of a data section whose one segment starts at address 0.
func joinSegments(in *bytes.Buffer) ([]byte, error) {
	const mostMemory = 1 << 31
	count, err := binary.ReadUvarint(in)
	if err != nil {
		return nil, err
	}
	var memory []byte
	for range count {
		start := string(in.Next(len(segmentStart)))
		// The address is signed, but one that is not negative reads the same either way.
		address, errAddress := binary.ReadUvarint(in)
		end, errEnd := in.ReadByte()
		data, errData := readSized(in)
		if start != segmentStart || end != endOfAddress || address >= mostMemory || errors.Join(errAddress, errEnd, errData) != nil {
			return nil, errNotFromGo
		}
		if lack := int(address) + len(data) - len(memory); lack > 0 {
			memory = append(memory, make([]byte, lack)...)
		}
		copy(memory[address:], data)
	}
	const segments, address = 1, 0
	body := append([]byte{segments}, segmentStart...)
	return appendSized(append(body, address, endOfAddress), memory), nil
}

func readSized(in *bytes.Buffer) ([]byte, error) {
	size, err := binary.ReadUvarint(in)
	if err != nil || size > uint64(in.Len()) {
		return nil, io.ErrUnexpectedEOF
	}
	return in.Next(int(size)), nil
}

func appendSized(to, data []byte) []byte {
	return append(binary.AppendUvarint(to, uint64(len(data))), data...)
}
