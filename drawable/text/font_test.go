package text

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/multiplane2d/multiplane/drawable"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"
)

// collect joins font files into a collection.
func collect(fonts ...[]byte) []byte {
	be := binary.BigEndian
	all := be.AppendUint32([]byte("ttcf\x00\x01\x00\x00"), uint32(len(fonts)))
	all = append(all, make([]byte, 4*len(fonts))...)
	for i, f := range fonts {
		base := uint32(len(all))
		be.PutUint32(all[12+4*i:], base)
		all = append(all, f...)
		for table := range uint32(be.Uint16(f[4:])) {
			offset := all[base+20+16*table:]
			be.PutUint32(offset, be.Uint32(offset)+base)
		}
	}
	return all
}

func TestCollection(t *testing.T) {
	files := [][]byte{goregular.TTF, gomono.TTF}
	for i, file := range files {
		alone, err := Parse(file)
		must(t, err)
		member, err := ParseCollection(collect(files...), i)
		must(t, err)
		if !bytes.Equal(picture(t, "Mil", Style{Font: alone}, drawable.Props{}).Pix, picture(t, "Mil", Style{Font: member}, drawable.Props{}).Pix) {
			t.Errorf("font %d differs from its own file", i)
		}
	}
	for _, i := range []int{-1, 2} {
		if _, err := ParseCollection(collect(files...), i); err == nil {
			t.Errorf("font %d was found", i)
		}
	}
}

func TestBadFilesNameTheCause(t *testing.T) {
	ttf := goregular.TTF
	vast := slices.Clone(ttf)
	binary.BigEndian.PutUint32(vast[24:], 0xfffffff0)
	for want, files := range map[error][][]byte{
		errForeign: {nil, []byte("\x89PNG\r\n"), []byte("<!doctype html>")},
		errWeb:     {[]byte("wOF2....")},
		errCutOff:  {ttf[:4], ttf[:20], ttf[:len(ttf)/2], ttf[:len(ttf)-4], vast, []byte("ttcf"), collect(ttf, ttf)[:len(ttf)]},
		errBitmaps: {bytes.Replace(ttf, []byte("glyf"), []byte("glyg"), 1)},
		errDamaged: {bytes.Replace(ttf, []byte("cmap"), []byte("cmaq"), 1), bytes.Replace(ttf, []byte("loca"), []byte("locb"), 1)},
	} {
		for i, data := range files {
			_, err := Load(fstest.MapFS{"ui.ttf": {Data: data}}, "ui.ttf")
			if !errors.Is(err, want) || !strings.Contains(err.Error(), "ui.ttf") || strings.Contains(err.Error(), "\n") {
				t.Errorf("file %d: got %v, want %v", i, err, want)
			}
		}
	}
	if _, err := Load(fstest.MapFS{}, "ui.ttf"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file: %v", err)
	}
}

func FuzzFont(f *testing.F) {
	for _, name := range []string{"CFFTest.otf", "glyfTest.ttf"} {
		data := libraryFont(f, "golang.org/x/image", name)
		f.Add(data, "01 Q\u4e2d\n5678")
		f.Add(collect(data), "\u05d0 1\u0301")
	}
	f.Fuzz(func(t *testing.T, data []byte, s string) {
		font, err := Parse(data)
		if err == nil {
			err = open(t).New().Set(s, Style{Font: font, Wrap: 40, Outline: 1})
		}
		if err != nil && strings.Contains(err.Error(), "\n") {
			t.Errorf("more than one line: %q", err)
		}
	})
}
