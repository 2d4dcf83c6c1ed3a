package aseprite

import (
	"bytes"
	"errors"
	"image"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/drawable/drawabletest"
	"github.com/multiplane2d/multiplane/drawable/sheet"
	"github.com/multiplane2d/multiplane/render"
)

// wantPixels compares the first pixels of a frame, row by row.
func wantPixels(t *testing.T, data []byte, frame int, options Options, want ...pixel) {
	t.Helper()
	got := must(must(Open(folder(data), "a.ase")).Picture(frame, options)).Pix[:4*len(want)]
	if !bytes.Equal(got, pack(want)) {
		t.Errorf("frame %d with %+v is %v, want %v", frame, options, got, want)
	}
}

func TestSheet(t *testing.T) {
	sys := drawable.NewSystem()
	drawabletest.CheckLeaks(t, sys)
	s := must(Load(sys, folder(knight()), "A.ASE"))
	defer s.Release()
	if len(s.Frames) != 3 || s.Frames[0].Image != s.Frames[2].Image || s.Frames[0].Image == s.Frames[1].Image {
		t.Fatalf("want three frames, of which the linked ones share an image: %+v", s.Frames)
	}
	if got := must(sys.Pixels(must(s.Frame("1")).Image)).Pix[:8]; !bytes.Equal(got, pack(snow, none)) {
		t.Errorf("the raw cel that hangs over the edge is %v", got)
	}
	walk := must(s.Animation("walk"))
	if walk.Direction != sheet.PingPong || walk.Repeat != 3 || len(walk.Frames()) != 2 || walk.At(50*time.Millisecond).Index != 2 {
		t.Errorf("the tag is %+v", walk)
	}
	if before := must(s.Slice("hand", 0)); !before.Bounds.Empty() {
		t.Errorf("before its first key the slice is %+v", before)
	}
	hand := must(s.Slice("hand", 2))
	if hand.Bounds != image.Rect(0, 0, 3, 2) || hand.Data != "left" || hand.OriginX != 1 || hand.OriginY != 0.5 ||
		[4]int{hand.Left, hand.Top, hand.Right, hand.Bottom} != [4]int{1, 0, 1, 1} {
		t.Errorf("the slice is %+v", hand)
	}
}

func TestChoosingLayers(t *testing.T) {
	data := knight()
	wantPixels(t, data, 0, Options{}, ruby, emerald, none)
	wantPixels(t, data, 0, Options{Layers: []string{"gear"}}, none, emerald, none)
	wantPixels(t, data, 0, Options{Layers: []string{"body", "gear/shield"}}, ruby, none, azure)
	wantPixels(t, data, 0, Options{Without: []string{"sword"}}, ruby, none, none)
	wantPixels(t, data, 0, Options{Layers: []string{"shield"}, Without: []string{"gear"}}, none, none, none)
	f := must(Open(folder(data), "a.ase"))
	if got := f.Layers(); !slices.Equal(got, []string{"body", "gear", "gear/sword", "gear/shield", "map"}) {
		t.Errorf("the layers are %q", got)
	}
	_, err := f.Picture(0, Options{Without: []string{"body/sword"}})
	wantError(t, err, `no layer is named "body/sword"`)
	_, err = f.Picture(3, Options{})
	wantError(t, err, "there is no frame 3")
}

func TestZIndexAndReferenceLayers(t *testing.T) {
	data := fileOf(fileHeader{Width: 3, Height: 1}, frameOf(
		plainLayer("a", 0), plainLayer("b", 0), plainLayer("c", 0),
		chunk(layerChunk, layerHeader{Flags: visibleLayer | referenceLayer, Opacity: opaque}, "photo"),
		rowCel(celHeader{ZIndex: 1}, ruby, ruby),
		rowCel(celHeader{Layer: 1}, emerald, emerald, emerald),
		rowCel(celHeader{Layer: 2}, azure),
		rowCel(celHeader{Layer: 3}, snow, snow, snow)))
	wantPixels(t, data, 0, Options{}, azure, ruby, emerald)
}

func TestGroupsFadeAsOneOnlyIfTheFileSaysSo(t *testing.T) {
	frame := frameOf(
		chunk(layerChunk, layerHeader{Flags: visibleLayer, Kind: groupLayer, Opacity: 51}, "group"),
		plainLayer("a", 1), plainLayer("b", 1),
		rowCel(celHeader{Layer: 1}, ruby), rowCel(celHeader{Layer: 2}, azure))
	wantPixels(t, fileOf(fileHeader{Width: 1, Height: 1}, frame), 0, Options{}, azure)
	wantPixels(t, fileOf(fileHeader{Width: 1, Height: 1, Flags: groupsAreComposed}, frame), 0, Options{}, pixel{0, 0, 200, 51})
}

func TestFlippedTiles(t *testing.T) {
	data := fileOf(fileHeader{Width: 9, Height: 2}, frameOf(tilemapChunks(0, 1|flipX, 1|flipY, 1|transpose, 1|transpose|flipX, 1)...))
	wantPixels(t, data, 0, Options{},
		emerald, ruby, azure, snow, ruby, azure, azure, ruby, ruby,
		snow, azure, ruby, emerald, emerald, snow, snow, emerald, azure)
}

func TestPalettes(t *testing.T) {
	data := fileOf(fileHeader{Width: 3, Height: 1, Depth: uint16(indexed), ClearIndex: 1},
		frameOf(
			chunk(sixBitPaletteChunk, uint16(1), []byte{0, 2, 63, 63, 63, 63, 0, 0}),
			chunk(layerChunk, layerHeader{Flags: visibleLayer | backgroundLayer}, "ground"), plainLayer("top", 0),
			chunk(celChunk, celHeader{Layer: 1, Opacity: opaque}, uint16(2), uint16(1), []byte{0, 1})),
		frameOf(
			chunk(paletteChunk, paletteHeader{Size: 2}, uint16(0), azure),
			chunk(celChunk, celHeader{Layer: 1, Kind: linkedCel, Opacity: opaque}, uint16(0))))
	scarlet := pixel{255, 0, 0, 255}
	wantPixels(t, data, 0, Options{}, snow, scarlet, scarlet)
	wantPixels(t, data, 1, Options{Without: []string{"ground"}}, azure, none, none)
}

func TestBlendModes(t *testing.T) {
	below, above := pixel{51, 102, 204, 255}, pixel{204, 51, 153, 255} // 0.2, 0.4, 0.8 and 0.8, 0.2, 0.6
	for mode, want := range map[blendMode]pixel{
		darken: {51, 51, 153, 255}, lighten: {204, 102, 204, 255}, colorDodge: {255, 128, 255, 255}, colorBurn: {0, 0, 170, 255},
		hardLight: {173, 41, 214, 255}, softLight: {89, 65, 209, 255}, exclusion: {173, 113, 113, 255},
		colorize: {193, 40, 142, 255}, luminosity: {61, 112, 214, 255}, subtract: {0, 51, 51, 255}, divide: {64, 255, 255, 255},
	} {
		if got := (blender{mode: mode, opacity: opaque}).blend(below, above); got != want {
			t.Errorf("mode %d gives %v, want %v", mode, got, want)
		}
	}
}

func TestNewFilesKeepGreyUnderSaturation(t *testing.T) {
	data := fileOf(fileHeader{Width: 1, Height: 1}, frameOf(
		plainLayer("a", 0), chunk(layerChunk, layerHeader{Flags: visibleLayer, Blend: saturation, Opacity: opaque}, "b"),
		rowCel(celHeader{}, pixel{128, 128, 128, 255}), rowCel(celHeader{Layer: 1}, ruby)))
	got := must(must(Open(folder(data), "a.ase")).Picture(0, Options{})).NRGBAAt(0, 0)
	if got.R != got.G || got.G != got.B || got.R < 127 {
		t.Errorf("the grey became %v", got)
	}
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.HasPrefix(err.Error(), "a.ase: ") || !strings.Contains(err.Error(), text) || strings.Contains(err.Error(), "\n") {
		t.Errorf("got error %v, want one line with the file and %q", err, text)
	}
}

func TestRefusals(t *testing.T) {
	sys := drawable.NewSystem()
	drawabletest.CheckLeaks(t, sys)
	small, layer := fileHeader{Width: 1, Height: 1}, plainLayer("a", 0)
	one := func(chunks ...[]byte) []byte { return fileOf(small, frameOf(chunks...)) }
	badSum := rowCel(celHeader{}, ruby)
	badSum[len(badSum)-1]++
	for want, data := range map[string][]byte{
		"not an Aseprite file":     []byte("\x89PNG\r\n\x1a\n"),
		"depth of 24 bits":         fileOf(fileHeader{Width: 1, Height: 1, Depth: 24}, frameOf()),
		"type 0x2030":              one(chunk(0x2030)),
		"is too short":             one(chunk(layerChunk, uint16(1))),
		"inside no group":          one(layer, plainLayer("b", 1)),
		"is of type 7":             one(chunk(layerChunk, layerHeader{Flags: visibleLayer, Kind: 7}, "sound")),
		"blend mode 40":            one(chunk(layerChunk, layerHeader{Flags: visibleLayer, Blend: 40}, "a"), rowCel(celHeader{}, ruby)),
		"linked to frame 0":        one(layer, chunk(celChunk, celHeader{Kind: linkedCel}, uint16(0))),
		"kept in another file":     one(append(tilemapChunks(0, 1), chunk(tilesetChunk, tilesetHeader{Flags: tilesetIsLinked, Width: 2, Height: 2}, "set", uint64(0)))...),
		`frame 1: layer "a": the `: fileOf(small, frameOf(layer), frameOf(badSum)),
	} {
		_, err := Load(sys, folder(data), "a.ase")
		wantError(t, err, want)
	}
	whole := knight()
	for length := 6; length < len(whole); length++ {
		_, err := Load(sys, folder(whole[:length]), "a.ase")
		wantError(t, err, "cut off")
	}
	if _, err := Load(sys, folder(whole), "b.ase"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file gives %v", err)
	}
}

func TestLimits(t *testing.T) {
	large, layer, dot := fileHeader{Width: 8192, Height: 8192}, plainLayer("a", 0), rowCel(celHeader{}, ruby)
	var nested [][]byte
	for depth := range uint16(MaxDepth + 2) {
		nested = append(nested, chunk(layerChunk, layerHeader{Kind: groupLayer, Depth: depth}, "group"))
	}
	for want, data := range map[string][]byte{
		"length of its path":        fileOf(large, frameOf(plainLayer(strings.Repeat("a", MaxPathBytes+1), 0))),
		"40000":                     fileOf(fileHeader{Width: 40000, Height: 1}, frameOf()),
		"pixels in the frames":      fileOf(large, frameOf(layer, dot), frameOf(dot), frameOf(dot)),
		"pixels in the layers":      fileOf(large, frameOf(layer, chunk(celChunk, celHeader{}, uint16(65535), uint16(65535)))),
		"pixels in the tilesets":    fileOf(large, frameOf(chunk(tilesetChunk, tilesetHeader{Flags: tilesetIsEmbedded, Count: 1 << 31, Width: 9, Height: 9}, ""))),
		"pixels in the groups":      fileOf(fileHeader{Width: 8192, Height: 8192, Flags: groupsAreComposed}, frameOf(nested...)),
		"number of groups round it": fileOf(large, frameOf(nested...)),
	} {
		_, err := Load(drawable.NewSystem(), folder(data), "a.ase")
		wantError(t, err, want)
		if !errors.Is(err, render.ErrLimit) {
			t.Errorf("%v is not a limit", err)
		}
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(knight())
	f.Add(fileOf(fileHeader{Width: 4, Height: 2, Depth: uint16(indexed)}, frameOf(tilemapChunks(0, 1|transpose, 1)...)))
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := Open(folder(data), "a.ase")
		if err != nil {
			wantError(t, err, "")
			return
		}
		if area(file.Size()) > 1<<16 {
			return // It is within the limits, but would make the search slow.
		}
		sys := drawable.NewSystem()
		drawabletest.CheckLeaks(t, sys)
		s, err := file.Sheet(sys, Options{})
		if err != nil {
			wantError(t, err, "")
			return
		}
		defer s.Release()
		for _, name := range s.SliceNames() {
			must(s.Slice(name, len(s.Frames)-1))
		}
		for _, a := range s.Animations {
			a.At(time.Hour)
		}
	})
}

func BenchmarkSheet(b *testing.B) {
	const side, layers = 512, 8
	var chunks [][]byte
	for layer := range uint16(layers) {
		header := celHeader{Layer: layer, Kind: compressedCel, Opacity: opaque}
		chunks = append(chunks, plainLayer("a", 0), chunk(celChunk, header, uint16(side), uint16(side), deflate(bytes.Repeat(ruby[:], side*side))))
	}
	for fsys := folder(fileOf(fileHeader{Width: side, Height: side}, frameOf(chunks...))); b.Loop(); {
		must(Load(drawable.NewSystem(), fsys, "a.ase"))
	}
}
