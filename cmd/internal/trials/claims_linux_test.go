package trials

import (
	"encoding/binary"
	"hash/crc32"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// This file makes small files that claim to hold much.

// pack joins strings and fixed-size numbers.
func pack(order binary.ByteOrder, fields ...any) string {
	var out []byte
	for _, field := range fields {
		if s, ok := field.(string); ok {
			out = append(out, s...)
		} else {
			out = must(binary.Append(out, order, field))
		}
	}
	return string(out)
}

func little(fields ...any) string { return pack(binary.LittleEndian, fields...) }
func big(fields ...any) string    { return pack(binary.BigEndian, fields...) }
func zeros(n int) string          { return strings.Repeat("\x00", n) }

// claimPNG has eight bytes a pixel, and the given length of data.
func claimPNG(width, height, length int) string {
	chunk := func(body string) string { return big(uint32(len(body)-4), body, crc32.ChecksumIEEE([]byte(body))) }
	return "\x89PNG\r\n\x1a\n" + chunk(big("IHDR", uint32(width), uint32(height), "\x10\x06\x00\x00\x00")) +
		chunk("IDAT\x78\x9c"+zeros(length)) + chunk("IEND")
}

// claimJPEG is progressive, for which a decoder keeps the most.
func claimJPEG(width, height, length int) string {
	return big("\xff\xd8\xff\xc2", uint16(17), "\x08", uint16(height), uint16(width), "\x03\x01\x11\x00\x02\x11\x00\x03\x11\x00",
		"\xff\xda", uint16(12), "\x03\x01\x00\x02\x00\x03\x00\x00\x00\x00", zeros(length))
}

func claimGIF(width, height, length int) string {
	size := []uint16{uint16(width), uint16(height)}
	return little("GIF89a", size, "\x80", zeros(2+6), ",", zeros(4), size, "\x00\x02", zeros(length), ";")
}

func claimBMP(width, height, length int) string {
	return little("BM", zeros(8), uint32(54), uint32(40), int32(width), int32(height), uint16(1), uint16(32), zeros(24+length))
}

// claimWebP is lossless, and at most 16,384 a side.
func claimWebP(width, height, length int) string {
	body := little("\x2f", uint32(width-1)|uint32(height-1)<<14, zeros(length|1))
	return little("RIFF", uint32(12+len(body)), "WEBPVP8L", uint32(len(body)), body)
}

func spriteSet(highestSlot int32, records string) string {
	return little(uint16(12), " Sprite File ", zeros(5), highestSlot, zeros(4), records)
}

// claimSprite is a deflated record of four bytes a pixel.
func claimSprite(width, height int16, length uint32) string {
	return little("\x04\x00\x00\x03", width, height, length, zeros(16))
}

// compiledRoom is a .crm file whose main block starts with the given fields.
func compiledRoom(fields ...any) string {
	body := little(fields...)
	return little(uint16(33), "\x01", int64(len(body)), body, "\xff")
}

// claimBackground is a room with nothing in it but a background of that many bytes.
func claimBackground(size uint32) string {
	return compiledRoom(int32(4), zeros(2+4+4+8+2+4+4+4+4), int16(1), zeros(4+21+2+4+2+32+1024), size, int32(8), zeros(8))
}

// files maps paths to contents.
type files map[string]string

const holeMark = "hole:"

// hole stands for that many zero bytes, which take no room on the disk.
func hole(size int64) string { return holeMark + strconv.FormatInt(size, 10) }

func (f files) write(dir string) {
	for name, contents := range f {
		path := filepath.Join(dir, name)
		check(os.MkdirAll(filepath.Dir(path), 0o700))
		check(os.WriteFile(path, []byte(contents), 0o600))
		if size, ok := strings.CutPrefix(contents, holeMark); ok {
			check(os.Truncate(path, must(strconv.ParseInt(size, 10, 64))))
		}
	}
}
