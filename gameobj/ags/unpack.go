package ags

import (
	"bytes"
	"compress/zlib"
	"errors"
	"fmt"
	"io"
)

// The most bytes that each codec makes of one packed byte, rounded up.
const (
	maxRLERatio     = 128
	maxLZWRatio     = 9
	maxDeflateRatio = 1032
)

var errOverrun = errors.New("packed pixels run past the end of the image")

// unpackRLE expands runs of unit-byte pixels until size bytes are out. Masks
// do not store their packed length, so it also returns the unread input.
func unpackRLE(src []byte, size, unit int) (dst, rest []byte, err error) {
	if err := checkExpansion(len(src), int64(size), maxRLERatio); err != nil {
		return nil, nil, err
	}
	dst = make([]byte, size)
	for free := dst; len(free) > 0; {
		if len(src) == 0 {
			return nil, nil, errCutOff
		}
		code := int(int8(src[0]))
		if code == -128 { // PackBits skips this code; AGS does not
			code = 0
		}
		read, written := (code+1)*unit, (code+1)*unit
		if code < 0 {
			read, written = unit, (1-code)*unit
		}
		if read >= len(src) {
			return nil, nil, errCutOff
		}
		if written > len(free) {
			return nil, nil, errOverrun
		}
		// Most of a mask is runs of zeros, which dst holds already.
		if read > 1 || src[1] != 0 {
			repeat(free[:written], copy(free, src[1:1+read]))
		}
		src, free = src[1+read:], free[written:]
	}
	return dst, src, nil
}

// repeat fills b with copies of its first period bytes.
func repeat(b []byte, period int) {
	for n := period; n < len(b); n *= 2 {
		copy(b[n:], b[:n])
	}
}

// unpackLZW expands what AGS calls LZW. It is really LZSS, with a 4 KiB
// window and matches of 3 to 18 bytes, so compress/lzw does not apply.
func unpackLZW(src []byte, size int) ([]byte, error) {
	if err := checkExpansion(len(src), int64(size), maxLZWRatio); err != nil {
		return nil, err
	}
	dst := make([]byte, size)
	flags := 1 // unused flag bits, below a marker bit
	for in, out := 0, 0; out < size; flags >>= 1 {
		if flags == 1 && in < len(src) {
			flags = 0x100 | int(src[in])
			in++
		}
		isMatch := flags & 1
		if in+isMatch >= len(src) {
			return nil, errCutOff
		}
		if isMatch == 0 {
			dst[out] = src[in]
			in, out = in+1, out+1
			continue
		}
		code := int(src[in]) | int(src[in+1])<<8
		length, distance := code>>12+3, code&0xFFF+1
		if distance > out {
			return nil, errors.New("packed pixels refer to before the start of the image")
		}
		if length > size-out {
			return nil, errOverrun
		}
		if distance >= length {
			copy(dst[out:out+length], dst[out-distance:])
		} else {
			repeat(dst[out-distance:out+length], distance)
		}
		in, out = in+2, out+length
	}
	return dst, nil
}

func unpackDeflate(src []byte, size int) ([]byte, error) {
	if err := checkExpansion(len(src), int64(size), maxDeflateRatio); err != nil {
		return nil, err
	}
	stream, err := zlib.NewReader(bytes.NewReader(src))
	if err != nil {
		return nil, err
	}
	dst := make([]byte, size)
	if _, err := io.ReadFull(stream, dst); err != nil {
		return nil, fmt.Errorf("deflated pixels: %w", err)
	}
	// Only a read past the last pixel is sure to verify the checksum.
	switch _, err := io.ReadFull(stream, make([]byte, 1)); err {
	case io.EOF:
		return dst, nil
	case nil:
		return nil, errOverrun
	default:
		return nil, err
	}
}
