package text

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
	"golang.org/x/image/font/basicfont"
)

func TestPixelsAreTheSameOnEveryProcessor(t *testing.T) {
	const sample = "Sphinx of black quartz, judge my vow! Åé Ж 0123456789"
	cubic, err := Parse(libraryFont(t, "golang.org/x/image", "CFFTest.otf"))
	must(t, err)
	c := open(t)
	show(t, c, "@", Style{Size: 800, Outline: 3, Color: drawable.RGB(0, 90, 200)}, drawable.Props{Y: -150})
	for i, st := range []Style{
		{}, {Size: 9.3}, {Size: 23.7, Outline: 2}, {Size: 12, Aliased: true, Outline: 1},
		{Font: FromFace(basicfont.Face7x13)}, {Font: cubic, Size: 31}, {Size: 61, Wrap: 700, Align: Center},
	} {
		show(t, c, sample, st, drawable.Props{X: 4, Y: float64(40 * i)})
	}
	const want = "3dad75c49dd223fa"
	if got := fmt.Sprintf("%.8x", sha256.Sum256(shoot(t, c, 800, 700).Pix)); got != want {
		t.Errorf("picture hashes to %s, want %s", got, want)
	}
}

func TestFillCoversTheArea(t *testing.T) {
	// The larger spans several tiles.
	for _, side := range []unit{10, 1100} {
		var p path
		p.moveTo(point{})
		p.curveTo([]point{{side * pixel, 0}})
		p.curveTo([]point{{side * pixel, side * pixel}, {0, side * pixel}})
		m, err := p.fill()
		must(t, err)
		var area float64
		for _, a := range m.Pix {
			area += float64(a) / 255
		}
		// A triangle, and two thirds of the one beside it.
		if want := float64(side*side) * 5 / 6; math.Abs(area-want) > float64(side)/16 {
			t.Errorf("side %d: area %v, want %v", side, area, want)
		}
	}
}

func TestEndlessPathIsRefused(t *testing.T) {
	var p path
	for i := range unit(5000) {
		p.curveTo([]point{{i % 2 * 4000 * pixel, i}})
	}
	if _, err := p.fill(); !errors.Is(err, render.ErrLimit) || len(p.contours[0]) > 2*maxPoints {
		t.Errorf("got %v after %d points", err, len(p.contours[0]))
	}
}

func TestDilateMakesADisc(t *testing.T) {
	dot := image.NewAlpha(image.Rect(0, 0, 1, 1))
	dot.Pix[0] = 200
	for r := 1; r <= MaxOutline; r++ {
		m := dilate(dot, r)
		for y := -r; y <= r; y++ {
			for x := -r; x <= r; x++ {
				if a := m.AlphaAt(x, y).A; (a == 200) != (x*x+y*y <= r*r+r) {
					t.Fatalf("radius %d: (%d, %d) is %d", r, x, y, a)
				}
			}
		}
	}
}

func TestOutlinesLieUnderAllFills(t *testing.T) {
	st := Style{Font: FromFace(grid(128)), Outline: 4, Color: drawable.RGB(255, 0, 0)}
	shot := picture(t, "ab", st, drawable.Props{X: 10, Y: 10})
	red, black := color.RGBA{R: 255, A: 255}, color.RGBA{A: 255}
	for x, want := range map[int]color.RGBA{5: {}, 6: black, 10: red, 17: red, 18: black, 20: red, 31: black, 32: {}} {
		if got := shot.RGBAAt(x, 15); got != want {
			t.Errorf("x %d is %v, want %v", x, got, want)
		}
	}
}

func TestAliasedIsSolidOrClear(t *testing.T) {
	for _, aliased := range []bool{false, true} {
		shot := picture(t, "Pixel art", Style{Aliased: aliased, Outline: 1}, drawable.Props{})
		soft := bytes.Count(shot.Pix, []byte{0})+bytes.Count(shot.Pix, []byte{255}) < len(shot.Pix)
		if soft == aliased || !bytes.Contains(shot.Pix, []byte{255}) {
			t.Errorf("aliased %v: soft edges %v", aliased, soft)
		}
	}
}

func TestOriginAndFlipUseTheBox(t *testing.T) {
	const s = "Two\nlines here"
	w, h, err := open(t).Measure(s, Style{})
	must(t, err)
	for name, pair := range map[string][2]drawable.Props{
		"origin": {{X: 100, Y: 80, OriginX: 0.5, OriginY: 1}, {X: 100 - math.Round(w/2), Y: 80 - h}},
		"flip":   {{X: 100, Y: 50, Flip: drawable.FlipXY}, {X: 100 + w, Y: 50 + h, Rotation: 180}},
		"both":   {{X: 100, OriginX: 1, Flip: drawable.FlipX}, {X: 100, ScaleX: drawable.Times(-1)}},
	} {
		if !bytes.Equal(picture(t, s, Style{}, pair[0]).Pix, picture(t, s, Style{}, pair[1]).Pix) {
			t.Errorf("%s: the pictures differ", name)
		}
	}
}

func TestRevealDoesNotReflow(t *testing.T) {
	c := open(t)
	st := Style{Font: FromFace(grid(0x1000)), Wrap: 40, Align: Right}
	text := show(t, c, "a bcd\r\ne\u0301", st, drawable.Props{})
	// The space hangs, and the newline has no glyph.
	cells := []image.Point{{20, 0}, {-1, -1}, {0, 10}, {10, 10}, {20, 10}, {-1, -1}, {20, 20}}
	if text.Len() != len(cells) {
		t.Fatalf("%d letters, want %d", text.Len(), len(cells))
	}
	for n := -1; n <= len(cells); n++ {
		must(t, text.Reveal(n))
		shot := shoot(t, c, 40, 40)
		for i, at := range cells {
			if shown := shot.RGBAAt(at.X, at.Y).A != 0; at.X >= 0 && shown != (i < n) {
				t.Errorf("with %d revealed, letter %d shown is %v", n, i, shown)
			}
		}
	}
}

func TestSteadyUseAllocatesNothing(t *testing.T) {
	c := open(t)
	s, st := strings.Repeat("Letter by letter. ", 10), Style{Wrap: 200, Outline: 1}
	text := c.New()
	must(t, text.Reveal(0))
	must(t, text.Set(s, st))
	// One run of many steps, so that a rare allocation is not averaged away.
	steps := 1
	if n := testing.AllocsPerRun(1, func() {
		for i := range steps {
			must(t, text.Set(s, st))
			must(t, text.Place(drawable.Props{X: float64(i), OriginX: float64(i % 2)}))
			must(t, text.Reveal(i))
		}
		steps = text.Len()
	}); n != 0 {
		t.Errorf("%v allocations, want 0", n)
	}
}

func TestBadInputChangesNothing(t *testing.T) {
	c := open(t)
	text := show(t, c, "kept", Style{}, drawable.Props{})
	before := shoot(t, c, 50, 20)
	huge := FromFace(&basicfont.Face{Width: 5000, Ascent: 1, Mask: image.Opaque, Ranges: []basicfont.Range{{Low: 'x', High: 'y'}}})
	for want, styles := range map[error][]Style{
		drawable.ErrInvalid: {{Size: -1}, {Size: math.NaN()}, {Wrap: math.NaN()}, {Outline: -1}, {Align: 9}, {Font: &Font{}}},
		render.ErrLimit:     {{Size: math.Inf(1)}, {Size: MaxSize + 1}, {Outline: MaxOutline + 1}, {LineGap: math.MinInt}, {Font: huge}},
	} {
		for _, st := range styles {
			if err := text.Set("ax", st); !errors.Is(err, want) {
				t.Errorf("%+v: got %v, want %v", st, err, want)
			}
		}
	}
	if err := text.Set(strings.Repeat("x", MaxLength+1), Style{}); !errors.Is(err, render.ErrLimit) {
		t.Errorf("a long string: %v", err)
	}
	if !bytes.Equal(shoot(t, c, 50, 20).Pix, before.Pix) {
		t.Error("the text changed")
	}
	if err := text.Place(drawable.Props{OriginX: math.NaN()}); !errors.Is(err, drawable.ErrInvalid) {
		t.Errorf("a NaN origin: %v", err)
	}
	text.Release()
	text.Release()
	for _, err := range []error{text.Set("", Style{}), text.Place(drawable.Props{}), text.Reveal(0)} {
		if !errors.Is(err, drawable.ErrStale) {
			t.Errorf("after release: %v", err)
		}
	}
}

func BenchmarkCounter(b *testing.B) {
	text := open(b).New()
	var scores [1000]string
	for i := range scores {
		scores[i] = "Score: " + strconv.Itoa(i*37)
	}
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		if err := text.Set(scores[i%len(scores)], Style{Outline: 1}); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkLongest(b *testing.B) {
	for name, piece := range map[string]string{
		"words": "some words ", "unbroken": "x", "lines": "\n", "marks": "\u0301", "mixed": "a\u05d0(1", "spaces": " ",
	} {
		b.Run(name, func(b *testing.B) {
			c, s := open(b), strings.Repeat(piece, MaxLength/len(piece))
			for b.Loop() {
				_, _, err := c.Measure(s, Style{Wrap: 300})
				must(b, err)
			}
		})
	}
}
