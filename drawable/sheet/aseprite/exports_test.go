package aseprite

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"io/fs"
	"os"
	"strings"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/drawable/imagefile"
	"github.com/multiplane2d/multiplane/render/testenv"
)

// exported returns our version of the picture that Aseprite exported under a name.
func exported(fsys fs.FS, name string) image.Image {
	picture := func(file string, frame int, layers ...string) *image.NRGBA {
		return must(must(Open(fsys, file+".aseprite")).Picture(frame, Options{Layers: layers}))
	}
	switch name {
	case "tileset":
		return must(must(Open(fsys, "tileset.aseprite")).Tileset(0))
	case "tileset_1":
		column := exported(fsys, "tileset").(*image.NRGBA)
		side := column.Rect.Dx()
		return column.SubImage(image.Rect(0, side, side, 2*side))
	case "tilemap_multi_map1":
		return picture("tilemap_multi", 0, "Tilemap 1")
	case "tilemap_multi_map2":
		return picture("tilemap_multi", 0, "Tilemap 2")
	case "layers_and_tags":
		size := picture(name, 0).Rect.Size()
		strip := image.NewNRGBA(image.Rect(0, 0, 4*size.X, size.Y))
		for i := range 4 {
			draw.Draw(strip, strip.Rect.Add(image.Pt(i*size.X, 0)), picture(name, i), image.Point{}, draw.Src)
		}
		return strip
	}
	if file, number, ok := strings.Cut(name, "_0"); ok {
		return picture(file, int(number[0]-'1'))
	}
	return picture(name, 0)
}

func differences(got, want image.Image) error {
	size := want.Bounds().Size()
	if got.Bounds().Size() != size {
		return fmt.Errorf("the size is %v, want %v", got.Bounds().Size(), size)
	}
	for y := range size.Y {
		for x := range size.X {
			g := color.NRGBAModel.Convert(got.At(got.Bounds().Min.X+x, got.Bounds().Min.Y+y)).(color.NRGBA)
			w := color.NRGBAModel.Convert(want.At(x, y)).(color.NRGBA)
			if g != w && (g.A != 0 || w.A != 0) {
				return fmt.Errorf("(%d, %d) is %v, want %v", x, y, g, w)
			}
		}
	}
	return nil
}

func TestPicturesAreAsepritesOwn(t *testing.T) {
	fsys := os.DirFS(testenv.Data(t, "data", "aseprite"))
	names := must(fs.Glob(fsys, "*.png"))
	if len(names) == 0 {
		t.Fatal("there are no pictures")
	}
	for _, name := range names {
		if err := differences(exported(fsys, strings.TrimSuffix(name, ".png")), must(imagefile.Load(fsys, name))); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestRealFilesLoad(t *testing.T) {
	fsys, sys := os.DirFS(testenv.Data(t, "data", "aseprite")), drawable.NewSystem()
	for _, name := range must(fs.Glob(fsys, "*.aseprite")) {
		must(Load(sys, fsys, name)).Release()
	}
	if left := sys.Images(); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
	s := must(Load(sys, fsys, "slice_advanced.aseprite"))
	if moved := must(s.Slice("Slice 1", 1)); moved.Bounds != image.Rect(18, 5, 26, 15) || moved.OriginX != 0.5 || moved.OriginY != 1 {
		t.Errorf("the slice with a pivot is %+v", moved)
	}
	if panel := must(s.Slice("Slice 2", 3)); panel.Left != 3 || panel.Bottom != 3 {
		t.Errorf("the nine-slice is %+v", panel)
	}
	tag := must(must(Load(sys, fsys, "layers_and_tags.aseprite")).Animation("T3"))
	if frames := tag.Frames(); len(frames) != 3 || frames[0].Index != 1 {
		t.Errorf("the tag has frames %v", frames)
	}
}
