package text

import (
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/drawable/drawabletest"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/render/testenv"
	"github.com/multiplane2d/multiplane/software"
	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// open returns a cache that must leave nothing behind when the test releases it.
func open(t testing.TB) *Cache {
	sys := drawable.NewSystem()
	drawabletest.CheckLeaks(t, sys)
	c := NewCache(sys)
	t.Cleanup(c.Release)
	return c
}

func show(t testing.TB, c *Cache, s string, st Style, p drawable.Props) *Text {
	t.Helper()
	text := c.New()
	must(t, text.Set(s, st))
	must(t, text.Place(p))
	return text
}

func shoot(t testing.TB, c *Cache, width, height int) *image.RGBA {
	t.Helper()
	frame, err := c.sys.Frame(drawable.Screen{Width: width, Height: height})
	must(t, err)
	if faults := c.sys.Faults(); len(faults) > 0 {
		t.Fatal(faults)
	}
	shot, err := render.Screenshot(software.New(), frame)
	must(t, err)
	return shot
}

func picture(t testing.TB, s string, st Style, p drawable.Props) *image.RGBA {
	t.Helper()
	c := open(t)
	show(t, c, s, st, p)
	return shoot(t, c, 200, 100)
}

// grid is a font in which every rune below limit is a solid 8 by 10 block, 10 apart.
func grid(limit rune) font.Face {
	mask := image.NewAlpha(image.Rect(0, 0, 8, 10))
	for i := range mask.Pix {
		mask.Pix[i] = 255
	}
	first := []basicfont.Range{{Low: 0, High: 1}}
	return gridFace{&basicfont.Face{Advance: 10, Width: 8, Height: 10, Ascent: 10, Mask: mask, Ranges: first}, limit}
}

type gridFace struct {
	font.Face
	limit rune
}

func (f gridFace) GlyphAdvance(r rune) (fixed.Int26_6, bool) { return fixed.I(10), r < f.limit }

func (f gridFace) Glyph(dot fixed.Point26_6, _ rune) (image.Rectangle, image.Image, image.Point, fixed.Int26_6, bool) {
	return f.Face.Glyph(dot, 0)
}

// libraryFont reads a font that a dependency keeps for its own tests.
func libraryFont(t testing.TB, module, name string) []byte {
	t.Helper()
	dir, err := exec.CommandContext(t.Context(), "go", "list", "-m", "-f", "{{.Dir}}", module).Output()
	if err != nil {
		testenv.Missing(t, "go list: "+err.Error())
	}
	data, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(dir)), "font", "testdata", name))
	must(t, err)
	return data
}
