package sheet_test

import (
	"errors"
	"fmt"
	"image"
	"image/draw"
	"io/fs"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/drawable/sheet"
	"github.com/multiplane2d/multiplane/render"
)

func TestTrimmedFrameActsAsItsWholeImage(t *testing.T) {
	kept := art(10, 20)
	whole, page := image.NewNRGBA(image.Rect(0, 0, 32, 32)), art(40, 40)
	for y := range 20 {
		for x := range 10 {
			whole.SetNRGBA(4+x, 6+y, kept.NRGBAAt(x, y))
			page.SetNRGBA(1+x, 2+y, kept.NRGBAAt(x, y))
			page.SetNRGBA(15+19-y, 3+x, kept.NRGBAAt(x, y))
		}
	}
	const trim = `"spriteSourceSize": {"x": 4, "y": 6, "w": 10, "h": 20}, "sourceSize": {"w": 32, "h": 32}, "pivot": {"x": 0.5, "y": 0.5}}`
	sys := drawable.NewSystem()
	s := must(sheet.Load(sys, fstest.MapFS{"a.png": pngFile(page), "a.json": textFile(`{"frames": {
		"trimmed": {"frame": {"x": 1, "y": 2, "w": 10, "h": 20}, ` + trim + `,
		"padded": {"frame": {"x": 0, "y": 1, "w": 12, "h": 22}, ` + trim + `,
		"turned": {"frame": {"x": 15, "y": 3, "w": 10, "h": 20}, "rotated": true, ` + trim + `}}`)}, "a.json"))
	if n := len(sys.Images()); n != 2 {
		t.Errorf("%d images, want 2: equal frames share one, and nothing needs the page", n)
	}
	reference, id := must(sys.AddImage(whole)), sys.Acquire()
	rng := rand.New(rand.NewPCG(1, 2))
	for _, f := range s.Frames {
		p := f.Props()
		p.X, p.Y, p.Flip = 16, 16, drawable.FlipX
		check(sys.Set(id, p))
		var covered image.Rectangle
		got := picture(sys, 32, 32)
		for i := range 32 * 32 {
			if got.Pix[4*i+3] != 0 {
				covered = covered.Union(image.Rect(i%32, i/32, i%32+1, i/32+1))
			}
		}
		if want := image.Rect(18, 6, 28, 26); covered != want {
			t.Errorf("%s, flipped, covers %v, want %v", f.Name, covered, want)
		}
		for range 30 {
			p := drawable.Props{
				Image: f.Image, X: 40 + rng.Float64(), Y: 40, OriginX: rng.Float64(), OriginY: rng.Float64(),
				ScaleX: drawable.Times(4*rng.Float64() - 2), ScaleY: drawable.Times(4*rng.Float64() - 2),
				Rotation: 360 * rng.Float64(), PivotX: 9 * rng.Float64(), PivotY: -9 * rng.Float64(),
				Flip: drawable.Flip(rng.IntN(4)), Filter: drawable.Filter(rng.IntN(2)),
			}
			check(sys.Set(id, p))
			got := picture(sys, 80, 80)
			p.Image = reference
			check(sys.Set(id, p))
			wantSame(t, fmt.Sprintf("%s with %+v", f.Name, p), got, picture(sys, 80, 80))
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	naming := func(image string) string {
		return fmt.Sprintf("{\n\"frames\": [%s],\n\"meta\": {\"image\": %q}}\n", cell, image)
	}
	clean := naming("art/pagé.png")
	utf16 := func(order unicode.Endianness) string {
		return must(unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(clean))
	}
	want := pixelsOf(art(8, 8))
	for name, c := range map[string]struct{ text, image string }{
		"clean":       {clean, "art/pagé.png"},
		"BOM":         {"\ufeff" + clean, "art/pagé.png"},
		"UTF-16 LE":   {utf16(unicode.LittleEndian), "art/pagé.png"},
		"UTF-16 BE":   {utf16(unicode.BigEndian), "art/pagé.png"},
		"CRLF":        {strings.ReplaceAll(clean, "\n", "\r\n"), "art/pagé.png"},
		"letter case": {clean, "Art/PAGE\u0301.PNG"},
		"numbers":     {strings.Replace(clean, `"w": 8, "h": 8`, `"w": 8.0, "h": "8"`, 1), "art/pagé.png"},
		"backslashes": {naming(`..\Game\art\p.png`), "art/p.png"},
		"Windows":     {naming(`C:\Users\me\p.png`), "p.png"},
		"Unix":        {naming("/home/me/p.png"), "p.png"},
		"no path":     {naming(""), "hero.png"},
		"wrong path":  {naming("lost.png"), "hero.aseprite.png"},
	} {
		t.Run(name, func(t *testing.T) {
			sys := drawable.NewSystem()
			fsys := fstest.MapFS{"game/hero.aseprite.json": textFile(c.text), "game/" + c.image: pngFile(art(9, 9))}
			s := must(sheet.Load(sys, fsys, `.\Game\hero.aseprite.json`))
			wantSame(t, name, must(sys.Pixels(s.Frames[0].Image)), want)
		})
	}
}

func TestSuppliedImage(t *testing.T) {
	sys, fsys := drawable.NewSystem(), folder(`{"frames": [`+cell+`], "meta": {"image": "C:\\b.png"}}`)
	supplied := art(20, 20).SubImage(image.Rect(5, 6, 13, 14))
	s := must(sheet.Options{Image: func(path string) (image.Image, error) {
		if path != `C:\b.png` {
			t.Errorf("asked for %q", path)
		}
		return supplied, nil
	}}.Load(sys, fsys, "a.json"))
	wantSame(t, "supplied", must(sys.Pixels(s.Frames[0].Image)), pixelsOf(supplied))

	s = must(sheet.Options{Image: func(string) (image.Image, error) { return nil, nil }}.Load(sys, fsys, "a.json"))
	wantSame(t, "declined", must(sys.Pixels(s.Frames[0].Image)), pixelsOf(art(8, 8)))

	_, err := sheet.Options{Image: func(string) (image.Image, error) { return nil, fs.ErrClosed }}.Load(sys, fsys, "a.json")
	if !errors.Is(err, fs.ErrClosed) {
		t.Errorf("got %v, want the caller's error", err)
	}
}

const twoTextures = `{"textures": [
	{"image": "a.png", "frames": [{"filename": "w10.png", "frame": {"x": 0, "y": 0, "w": 8, "h": 8}, "scale9Borders": {"x": 1, "y": 2, "w": 4, "h": 2}}]},
	{"image": "b.png", "frames": [{"filename": "w2.png", "frame": {"x": 0, "y": 0, "w": 8, "h": 8}, "borders": {"left": 1, "top": 2, "right": 3, "bottom": 4}}]}],
	"animations": {"w": ["w2.png", "w10.png"]}}`

func TestTextureList(t *testing.T) {
	sys, fsys := drawable.NewSystem(), folder(twoTextures)
	second := image.NewNRGBA(image.Rect(0, 0, 8, 8))
	draw.Draw(second, second.Rect, image.White, image.Point{}, draw.Src)
	fsys["b.png"] = pngFile(second)
	s := must(sheet.Load(sys, fsys, "a.json"))
	wantSame(t, "second page", must(sys.Pixels(must(s.Animation("w")).At(0).Image)), pixelsOf(second))
	for _, f := range s.Frames {
		if got, want := f.NineSlice(50, 60), (drawable.NineSlice{Width: 50, Height: 60, Left: 1, Top: 2, Right: 3, Bottom: 4}); got != want {
			t.Errorf("%s: got %+v, want %+v", f.Name, got, want)
		}
	}
	if got := s.Sequence("w"); len(got) != 2 || got[0].Name != "w2.png" {
		t.Errorf("sequence is %v", got)
	}
	check(sys.ReplaceImage(s.Frames[0].Image, second)) // it no longer goes with its page
	s.Release()
	wantNoImages(t, sys)
}

const withSlices = `{"frames": {"a": ` + cell + `, "a": {"frame": {"x": 8, "y": 0, "w": 8, "h": 8}}, "": ` + cell + `, "d": ` + cell + `},
	"meta": {"frameTags": [{"name": "t", "from": 1, "to": 3, "direction": "PingPong_Reverse ", "repeat": "2"}, {"name": "t"}, {"name": "lost", "from": 3, "to": 2}],
	"slices": [{"name": "s", "data": "hi", "keys": [
		{"frame": 3, "bounds": {"x": -2, "y": 0, "w": 6, "h": 4}, "pivot": {"x": 3, "y": 1}},
		{"frame": 1, "bounds": {"x": 2, "y": 1, "w": 4, "h": 6}, "center": {"x": 1, "y": 2, "w": 1, "h": 1}, "pivot": {"x": 2, "y": 6}}]}]}}`

func TestTagsAndRepeatedNames(t *testing.T) {
	s := must(sheet.Load(drawable.NewSystem(), folder(withSlices), "a.json"))
	if len(s.Frames) != 4 || len(s.Animations) != 3 || must(s.Frame("a")).Index != 0 {
		t.Errorf("%d frames and %d animations, want 4 and 3, with the first of a name found", len(s.Frames), len(s.Animations))
	}
	if got := played(must(s.Animation("t")), sheet.DefaultDuration, 7); got != "3212333" {
		t.Errorf("played %s", got)
	}
	_, err := s.Animation("lost")
	wantError(t, err, `none of the frames of animation "lost" was exported`)
	_, err = s.Animation("u")
	wantError(t, err, `a.json: no animation is named "u"`)
	_, err = s.Frame("u")
	wantError(t, err, `a.json: no frame is named "u"`)
}

func TestSlices(t *testing.T) {
	sys := drawable.NewSystem()
	s := must(sheet.Load(sys, folder(withSlices), "a.json"))
	if early := must(s.Slice("s", 0)); !early.Bounds.Empty() || early.Image != (drawable.Image{}) {
		t.Errorf("before its first key: %+v", early)
	}
	for frame, left := range map[int]int{1: 10, 2: 2} {
		got := must(s.Slice("s", frame))
		want := sheet.Slice{Bounds: image.Rect(2, 1, 6, 7), Data: "hi", Frame: sheet.Frame{
			Name: "s", Index: frame, Image: got.Image, Width: 4, Height: 6, Duration: sheet.DefaultDuration,
			OriginX: 0.5, OriginY: 1, Left: 1, Top: 2, Right: 2, Bottom: 3,
		}}
		if got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
		wantSame(t, "slice", must(sys.Pixels(got.Image)), pixelsOf(art(32, 32).SubImage(image.Rect(left, 1, left+4, 7))))
	}
	if got := must(s.Slice("s", 3)); got.Width != 4 || got.OriginX != 0.25 || got.Bounds.Min.X != -2 {
		t.Errorf("partly off the frame: %+v", got)
	}
	if n := testing.AllocsPerRun(10, func() { must(s.Slice("s", 1)) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
	_, err := s.Slice("s", 4)
	wantError(t, err, "no frame 4")
	s.Release()
	if _, err := s.Slice("s", 1); !errors.Is(err, drawable.ErrStale) {
		t.Errorf("after Release: %v", err)
	}
	wantNoImages(t, sys)
}

func TestBadFilesLeaveNothing(t *testing.T) {
	frame := func(fields string) string { return `{"frames": {"f": {` + fields + `}}}` }
	meta := func(fields string) string { return `{"frames": [` + cell + `], "meta": {` + fields + `}}` }
	for text, want := range map[string]string{
		``:                                     "a.json: the file is empty or cut off",
		`{"frames": [`:                         "cut off",
		"{\n\"frames\": [,]}":                  "a.json: line 2: not valid JSON",
		`[]`:                                   "want an object",
		`{}`:                                   "not an Aseprite or TexturePacker sheet",
		`{"frames": 1}`:                        `"/frames": want a list or an object`,
		frame(``):                              `frame 0 "f": it has no "frame"`,
		frame(`"rotated": 1`):                  `"/frames/f/rotated": want true or false`,
		frame(`"frame": {"w": 1.5}`):           `want a whole number, not "1.5"`,
		frame(`"frame": {"x": null}`):          `"/frames/f/frame/x": want a whole number, not "null"`,
		frame(`"frame": {}, "duration": null`): `"/frames/f/duration": want a number, not null`,
		frame(`"frame": {}, "pivot": {"y": null}`):                         "want a number, not null",
		frame(`"frame": {"w": -1}`):                                        "negative",
		frame(`"frame": {"w": 33, "h": 1}`):                                "outside the image, which is 32x32",
		frame(`"frame": {"w": 3, "h": 1}, "sourceSize": {"w": 2, "h": 2}`): "outside its sourceSize",
		frame(`"frame": {}, "duration": -1`):                               "duration",
		frame(`"frame": {}, "triangles": [[0, 1, 2]]`):                     "polygon",
		meta(`"frameTags": [{"direction": "up"}]`):                         `not "up"`,
		meta(`"related_multi_packs": ["c.json"]`):                          `"c.json": file does not exist`,
		meta(`"related_multi_packs": ["cut.json"]`):                        "cut.json: read cut.png: ",
		meta(`"image": "c.png", "size": {"w": 8, "h": 8}`):                 "a.png is 32x32, not 8x8",
		meta(`"image": "a.json"`):                                          "not a PNG",
		twoTextures:                                                        `image "b.png": file does not exist`,
		`{"frames": [` + cell + `], "animations": {"w": ["x"]}}`:           `animation "w": no frame is named "x"`,
	} {
		sys, fsys := drawable.NewSystem(), folder(text)
		fsys["cut.json"], fsys["cut.png"] = textFile(meta(``)), &fstest.MapFile{Data: fsys["a.png"].Data[:60]}
		_, err := sheet.Load(sys, fsys, "a.json")
		wantError(t, err, want)
		wantNoImages(t, sys)
	}
}

func TestLimitsComeBeforeMemory(t *testing.T) {
	hugeGIF := folder(`{"frames": [` + cell + `]}`)
	hugeGIF["a.png"] = textFile("GIF89a\xff\x7f\xff\x7f\x00\x00\x00")
	manyPages := folder(`{"textures": [` + strings.Repeat(`{"image": "a.png"},`, 4) + `{}]}`)
	manyPages["a.png"] = textFile("GIF89a\x00\x28\x00\x28\x00\x00\x00")
	for name, fsys := range map[string]fstest.MapFS{
		"image":       hugeGIF,
		"page pixels": manyPages,
		"frame":       folder(`{"frames": [{"frame": {"w": 1, "h": 1}, "sourceSize": {"w": 11000, "h": 11000}}]}`),
		"side":        folder(`{"frames": [{"frame": {"w": 1, "h": 1}, "sourceSize": {"w": 40000, "h": 1}}]}`),
		"number":      folder(`{"frames": [{"frame": {"x": 1e18}}]}`),
		"tags":        folder(`{"meta": {"frameTags": [` + strings.Repeat(`{},`, sheet.MaxFrames) + `{}]}}`),
		"pages":       folder(`{"textures": [` + strings.Repeat(`{},`, sheet.MaxPages) + `{}]}`),
		"file":        {"a.json": {Data: make([]byte, sheet.MaxJSONSize+1)}},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := sheet.Load(drawable.NewSystem(), fsys, "a.json")
		runtime.ReadMemStats(&after)
		if took := after.TotalAlloc - before.TotalAlloc; !errors.Is(err, render.ErrLimit) || took > 24<<20 {
			t.Errorf("%s: took %d bytes, with error %v", name, took, err)
		}
	}
}

func TestGrid(t *testing.T) {
	sys, img := drawable.NewSystem(), art(24, 17)
	g := sheet.Grid{CellWidth: 6, CellHeight: 5, Margin: 2, Spacing: 1}
	s := must(g.Load(sys, fstest.MapFS{"A.png": pngFile(img)}, "a.png"))
	if len(s.Frames) != 6 {
		t.Fatalf("%d frames, want 6", len(s.Frames))
	}
	wantSame(t, "last cell", must(sys.Pixels(must(s.Frame("5")).Image)), pixelsOf(img.SubImage(image.Rect(16, 8, 22, 13))))
	s.Release()
	g.Columns, g.Count = 2, 3
	s = must(g.Cut(sys, img))
	if len(s.Frames) != 3 {
		t.Fatalf("%d frames, want 3", len(s.Frames))
	}
	wantSame(t, "second row", must(sys.Pixels(s.Frames[2].Image)), pixelsOf(img.SubImage(image.Rect(2, 8, 8, 13))))
	s.Release()
	for g, want := range map[sheet.Grid]string{
		{}:                                      "cells need a size",
		{CellWidth: 25, CellHeight: 1}:          "only 0 by 17 cells",
		{CellWidth: 8, CellHeight: 8, Count: 7}: "only 3 by 2 cells",
		{CellWidth: 8, CellHeight: 8, Columns: 4}: "only 3 by 2 cells",
	} {
		_, err := g.Cut(sys, img)
		wantError(t, err, want)
	}
	_, err := sheet.Grid{CellWidth: 1, CellHeight: 1}.Cut(sys, art(257, 256))
	wantError(t, err, "over the limit")
	wantNoImages(t, sys)
}
