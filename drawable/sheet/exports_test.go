package sheet_test

import (
	"bytes"
	"io/fs"
	"os"
	"testing"
	"time"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/drawable/sheet"
	"github.com/multiplane2d/multiplane/render/testenv"
)

func TestRealExportsLoadAndDraw(t *testing.T) {
	fsys := os.DirFS(testenv.Data(t, "data", "sheets"))
	counts := map[string]int{
		"0123456789.json": 10, "building1.json": 5, "building1@2x.json": 5, "countAndColours.json": 19, "faces.json": 1,
		"kayahr.aseprite.json": 1, "man.json": 12, "multi-pack-0.json": 5, "multi-pack-1.json": 5, "player.json": 24,
		"spritesheet.json": 2, "test-trim-rotation.json": 4, "test-trim.json": 4,
	}
	names := must(fs.Glob(fsys, "*/*.json"))
	if len(names) != len(counts) {
		t.Errorf("found %d sheets, want %d", len(names), len(counts))
	}
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			sys := drawable.NewSystem()
			s := must(sheet.Load(sys, fsys, name))
			if want := counts[must(fs.Stat(fsys, name)).Name()]; len(s.Frames) != want {
				t.Errorf("%d frames, want %d", len(s.Frames), want)
			}
			id := sys.Acquire()
			for _, f := range s.Frames {
				check(sys.Set(id, drawable.Props{Image: f.Image}))
				got := picture(sys, f.Width, f.Height)
				wantSame(t, f.Name, got, must(sys.Pixels(f.Image)))
				if len(bytes.Trim(got.Pix, "\x00")) == 0 {
					t.Errorf("%s is blank", f.Name)
				}
			}
			s.Release()
			wantNoImages(t, sys)
		})
	}
}

func TestRealExportsInDetail(t *testing.T) {
	sys, fsys := drawable.NewSystem(), os.DirFS(testenv.Data(t, "data", "sheets"))
	load := func(name string) *sheet.Sheet { return must(sheet.Load(sys, fsys, name)) }

	plain, turned := load("tp-array-rotated-vs-plain/test-trim.json"), load("tp-array-rotated-vs-plain/test-trim-rotation.json")
	for _, i := range []int{0, 1, 3} { // the art of frame 2 differs between the two
		wantSame(t, plain.Frames[i].Name, must(sys.Pixels(turned.Frames[i].Image)), must(sys.Pixels(plain.Frames[i].Image)))
	}
	if got := load("ase-hash-twelve-frames/man.json").Frames[2].Name; got != "man 2.aseprite" {
		t.Errorf("frame 2 is %q", got)
	}
	if got := load("ase-hash-old-durations/0123456789.json").Frames[1].Duration; got != 450*time.Millisecond {
		t.Errorf("frame 1 lasts %v", got)
	}
	if got := must(load("ase-array-directions/countAndColours.json").Animation("NumbersDown")).At(0).Index; got != 14 {
		t.Errorf("a reversed tag starts on frame %d", got)
	}
	if got := played(must(load("tp-hash-multipack/multi-pack-1.json").Animation("star")), sheet.DefaultDuration, 5); got != "12341" {
		t.Errorf("the other page's animation played %s", got)
	}
	if got := must(load("tp-hash-rotated-trimmed/building1.json").Frame("star1.png")); got.Width != 32 || got.OriginX != 0.5 {
		t.Errorf("star is %+v", got)
	}
	if got := must(load("ase-array-slices/faces.json").Slice("Heart", 0)); got.Bounds.Min.X != 256 || got.Data != "<3" {
		t.Errorf("heart is %+v", got)
	}
}
