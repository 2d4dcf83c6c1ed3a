package imagefile_test

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/jpeg"
	"image/png"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/multiplane2d/multiplane/drawable/imagefile"
)

// withOrientation returns files of 64 by 16 pixels that have an EXIF orientation.
func withOrientation(value byte) map[string][]byte {
	bigEndian := append([]byte("MM\x00\x2a\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00"), value, 0, 0, 0, 0, 0, 0)
	littleEndian := append([]byte("II\x2a\x00\x08\x00\x00\x00\x01\x00\x12\x01\x03\x00\x01\x00\x00\x00"), value, 0, 0, 0, 0, 0, 0, 0)
	box := image.Rect(0, 0, 64, 16)
	noise, deepNoise := image.NewNRGBA(box), image.NewNRGBA64(box)
	random := rand.NewChaCha8([32]byte{})
	must(random.Read(noise.Pix))
	must(random.Read(deepNoise.Pix))

	asJPEG := func(exif []byte) []byte {
		var plain bytes.Buffer
		check(jpeg.Encode(&plain, noise, nil))
		const other = "\xff\xe1\x00\x0anot EXIF"
		return slices.Concat([]byte("\xff\xd8"+other+"\xff\xe1\x00\x22Exif\x00\x00"), exif, plain.Bytes()[2:])
	}
	asPNG := func(img image.Image) []byte {
		const headerEnd = 33
		var plain bytes.Buffer
		check(png.Encode(&plain, img))
		chunk := slices.Concat([]byte("\x00\x00\x00\x1aeXIf"), bigEndian)
		chunk = binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))
		return slices.Insert(plain.Bytes(), headerEnd, chunk...)
	}
	chunks := slices.Concat([]byte("WEBPVP8X\x0a\x00\x00\x00\x08\x00\x00\x00\x3f\x00\x00\x0f\x00\x00"),
		must(os.ReadFile("testdata/lossy.webp"))[12:], []byte("EXIF\x1a\x00\x00\x00"), littleEndian)
	return map[string][]byte{
		"JPEG": asJPEG(bigEndian), "little-endian JPEG": asJPEG(littleEndian), "PNG": asPNG(noise), "deep PNG": asPNG(deepNoise),
		"WebP": append(binary.LittleEndian.AppendUint32([]byte("RIFF"), uint32(len(chunks))), chunks...),
	}
}

func TestOrientations(t *testing.T) {
	// EXIF names the sides of the picture on which the first row and the first column lie.
	sides := map[byte][2]string{
		0: {"top", "left"}, 2: {"top", "right"}, 3: {"bottom", "right"}, 4: {"bottom", "left"},
		5: {"left", "top"}, 6: {"right", "top"}, 7: {"right", "bottom"}, 8: {"left", "bottom"}, 9: {"top", "left"},
	}
	asStored := withOrientation(1)
	for value, side := range sides {
		for name, file := range withOrientation(value) {
			stored, got := must(load(asStored[name])), must(load(file))
			size := got.Bounds().Size()
			if size.X*size.Y != 64*16 {
				t.Fatalf("%s with orientation %d is %v", name, value, size)
			}
			for i := 0; i < size.X*size.Y; i += 7 {
				x, y := i%size.X, i/size.X
				from := map[string]int{"left": x, "right": size.X - 1 - x, "top": y, "bottom": size.Y - 1 - y}
				wantColor(t, got, x, y, stored.At(from[side[1]], from[side[0]]), 0)
				if t.Failed() {
					t.Fatalf("%s with orientation %d", name, value)
				}
			}
		}
	}
}

func TestOrientationInAFileThatCannotSeek(t *testing.T) {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	must(must(w.Create("photo.jpg")).Write(withOrientation(6)["JPEG"]))
	check(w.Close())
	header := must(imagefile.ReadHeader(must(zip.NewReader(bytes.NewReader(archive.Bytes()), int64(archive.Len()))), "photo.jpg"))
	if want := image.Pt(16, 64); header.Size() != want || must(header.Decode()).Bounds().Size() != want {
		t.Errorf("the header says %v, and the image should be %v", header.Size(), want)
	}
}
