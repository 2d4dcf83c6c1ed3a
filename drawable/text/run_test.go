package text

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
)

var (
	scarlet = color.NRGBA{R: 255, A: 255}
	leaf    = color.RGBA{G: 200, A: 255}
)

// icon adds a green rectangle to the system for as long as the test lasts.
func icon(t *testing.T, c *Cache, width, height int) drawable.Image {
	t.Helper()
	pixels := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.Draw(pixels, pixels.Rect, image.NewUniform(leaf), image.Point{}, draw.Src)
	h, err := c.sys.AddImage(pixels)
	must(t, err)
	t.Cleanup(func() { must(t, c.sys.ReleaseImage(h)) })
	return h
}

// extent returns the box round the pixels of one colour.
func extent(shot *image.RGBA, c color.RGBA) (box image.Rectangle) {
	for y := range shot.Rect.Dy() {
		for x := range shot.Rect.Dx() {
			if shot.RGBAAt(x, y) == c {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return box
}

func TestCuttingAStringIntoRunsChangesNothing(t *testing.T) {
	const s = "AVATAR To\u00adday, <b>{red}\\n</b>\r\nwe wait\tfor \u05d0\u05d1 12 waves."
	st := Style{Wrap: 90, Align: Center, Outline: 1, Color: drawable.RGB(9, 200, 90)}
	want := picture(t, s, st, drawable.Props{})
	rng, c := rand.New(rand.NewPCG(1, 2)), open(t)
	text := show(t, c, "", st, drawable.Props{})
	for range 20 {
		var runs []Run
		for rest := []rune(s); len(rest) > 0; {
			n := min(rng.IntN(5), len(rest))
			runs, rest = append(runs, Run{Text: string(rest[:n])}), rest[n:]
		}
		must(t, text.SetRuns(st, runs...))
		if !bytes.Equal(shoot(t, c, 200, 100).Pix, want.Pix) {
			t.Fatalf("the picture differs for %+v", runs)
		}
	}
}

func TestRunsWrapAsOneText(t *testing.T) {
	c := open(t)
	st := Style{Font: FromFace(grid(128)), Wrap: 60, Color: drawable.RGB(0, 0, 255), Outline: 1}
	runs := []Run{{Text: "ab c"}, {Text: "def", Color: scarlet}, {Text: " "}, {Image: icon(t, c, 6, 14)}}
	text := c.New()
	must(t, text.SetRuns(st, runs...))
	// The word "cdef" moves down whole, and the image makes its line 2 pixels taller on each side.
	shot := shoot(t, c, 70, 30)
	if got := extent(shot, color.RGBA(scarlet)); got != image.Rect(10, 12, 38, 22) {
		t.Errorf("the red letters are at %v", got)
	}
	if got := extent(shot, leaf); got != image.Rect(50, 10, 56, 24) {
		t.Errorf("the image is at %v", got)
	}
	width, height, err := c.MeasureRuns(st, runs...)
	if err != nil || width != 56 || height != 24 || text.Len() != 9 {
		t.Errorf("%d letters measure %vx%v: %v", text.Len(), width, height, err)
	}
	must(t, text.Reveal(8))
	if got := extent(shoot(t, c, 70, 30), leaf); !got.Empty() {
		t.Errorf("the image shows before its turn, at %v", got)
	}
}

func TestRunsHaveTheirOwnFontAndSize(t *testing.T) {
	c := open(t)
	smallWidth, _, _ := c.Measure("m", Style{})
	largeWidth, largeHeight, _ := c.Measure("m", Style{Size: 48})
	width, height, err := c.MeasureRuns(Style{}, Run{Text: "m"}, Run{Text: "m", Size: 48}, Run{Text: "m", Font: FromFace(grid(128))})
	if short := smallWidth + largeWidth + 10 - width; err != nil || short < 0 || short > 1 || height != largeHeight {
		t.Errorf("the runs measure %vx%v: %v", width, height, err)
	}
	must(t, c.New().SetRuns(Style{Font: FromFace(grid(128))}, Run{Image: icon(t, c, 40, 20), Size: 10}))
	if got := extent(shoot(t, c, 50, 30), leaf); got != image.Rect(0, 0, 20, 10) {
		t.Errorf("the scaled image is at %v", got)
	}
}

func TestAColourSplitsALigature(t *testing.T) {
	f, err := Parse(libraryFont(t, "github.com/go-text/typesetting", "Roboto-Regular.ttf"))
	must(t, err)
	c := open(t)
	for want, second := range map[int]Run{1: {Text: "i"}, 2: {Text: "i", Color: scarlet}} {
		must(t, c.lay([]Run{{Text: "f"}, second}, &Style{Font: f}))
		if got := len(c.layout.spots); got != want {
			t.Errorf("f and %+v are %d glyphs, want %d", second, got, want)
		}
	}
}

func TestBadRunsLeaveTheText(t *testing.T) {
	c := open(t)
	gone, err := c.sys.AddImage(image.NewRGBA(image.Rect(0, 0, 1, 1)))
	must(t, err)
	must(t, c.sys.ReleaseImage(gone))
	text, half := show(t, c, "kept", Style{}, drawable.Props{}), Run{Text: strings.Repeat("a", MaxLength/2+1)}
	for _, bad := range []struct {
		runs []Run
		want error
	}{
		{[]Run{{Image: gone}}, drawable.ErrStale},
		{[]Run{{Size: -1}}, drawable.ErrInvalid},
		{[]Run{{Font: &Font{}}}, drawable.ErrInvalid},
		{[]Run{{Size: MaxSize + 1}}, render.ErrLimit},
		{[]Run{half, half}, render.ErrLimit},
		{make([]Run, MaxLength+2), render.ErrLimit},
	} {
		if err := text.SetRuns(Style{}, bad.runs...); !errors.Is(err, bad.want) || text.Len() != 4 {
			t.Errorf("got %v and %d letters, want %v", err, text.Len(), bad.want)
		}
	}
}

func TestSettingTheSameRunsAllocatesNothing(t *testing.T) {
	c := open(t)
	text, coin := c.New(), icon(t, c, 4, 4)
	set := func() {
		must(t, text.SetRuns(Style{}, Run{Text: "Ann", Color: scarlet}, Run{Image: coin, Number: Int(1200)}))
	}
	if n := testing.AllocsPerRun(10, set); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestANumberLooksLikeItsString(t *testing.T) {
	c, st := open(t), Style{Outline: 1, Wrap: 190, Align: Right}
	text := c.New()
	for _, n := range []int{0, 7, -1200, math.MinInt} {
		must(t, text.SetRuns(st, Run{Text: "Score ", Number: Int(n)}, Run{Text: "!"}))
		if !bytes.Equal(shoot(t, c, 200, 100).Pix, picture(t, "Score "+strconv.Itoa(n)+"!", st, drawable.Props{}).Pix) {
			t.Errorf("%d differs", n)
		}
	}
	// The shaper of font files allocates a little for each new string, and a face needs no shaper.
	st.Font = FromFace(grid(128))
	score := 1000
	if n := testing.AllocsPerRun(1, func() {
		for range 100 {
			score++
			must(t, text.SetRuns(st, Run{Number: Int(score)}))
		}
	}); n != 0 {
		t.Errorf("%v allocations as it counts", n)
	}
}
