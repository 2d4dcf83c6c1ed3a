package text

import (
	"bytes"
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/drawable/drawabletest"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software"
)

const zoomedWidth, zoomedHeight = 320, 160

// zoomed returns a view of a viewport that has the world's (0, 0) at its top left.
func zoomed(zoom float64, port image.Rectangle) drawable.View {
	center := drawable.At(float64(port.Dx())/2/zoom, float64(port.Dy())/2/zoom)
	return drawable.View{Viewport: port, Zoom: drawable.Times(zoom), Center: center}
}

func whole(zoom float64) drawable.View {
	return zoomed(zoom, image.Rect(0, 0, zoomedWidth, zoomedHeight))
}

func frameOf(t testing.TB, c *Cache, views ...drawable.View) *render.Frame {
	t.Helper()
	frame, err := c.sys.Frame(drawable.Screen{Width: zoomedWidth, Height: zoomedHeight, Views: views})
	must(t, err)
	if faults := c.sys.Faults(); len(faults) > 0 {
		t.Fatal(faults)
	}
	return frame
}

func shootViews(t testing.TB, c *Cache, views ...drawable.View) *image.RGBA {
	t.Helper()
	r := software.New()
	defer r.Close()
	shot, err := render.Screenshot(r, frameOf(t, c, views...))
	must(t, err)
	return shot
}

// greatestDifference compares the red of two pictures, inside the bounds of the second.
func greatestDifference(a, b *image.RGBA, offset image.Point) (most int) {
	for y := range b.Rect.Dy() {
		for x := range b.Rect.Dx() {
			difference := int(a.RGBAAt(x+offset.X, y+offset.Y).R) - int(b.RGBAAt(x, y).R)
			most = max(most, difference, -difference)
		}
	}
	return most
}

// letterAt returns a letter that is set at a size, with its pen at a pixel, in a picture of half the screen.
func letterAt(t *testing.T, letter string, size float64, pen image.Point) *image.RGBA {
	c := open(t)
	text := show(t, c, letter, Style{Size: size}, drawable.Props{})
	must(t, text.Place(drawable.Props{X: float64(pen.X), Y: float64(pen.Y - c.layout.lines[0].baseline)}))
	return shootViews(t, c).SubImage(image.Rect(0, 0, zoomedWidth/2, zoomedHeight)).(*image.RGBA)
}

func TestEachViewShowsALetterAsIfSetAtItsSize(t *testing.T) {
	// The two ways flatten curves differently. A magnified picture would be out by 150 or more.
	const tolerance = 48
	left, right := image.Rect(0, 0, zoomedWidth/2, zoomedHeight), image.Rect(zoomedWidth/2, 0, zoomedWidth, zoomedHeight)
	for _, letter := range []string{"g", "W", "é"} {
		c := open(t)
		show(t, c, letter, Style{}, drawable.Props{X: 2})
		baseline := float64(c.layout.lines[0].baseline)
		for _, zooms := range [][2]float64{{6, 2.5}, {0.5, 4}} {
			shot := shootViews(t, c, zoomed(zooms[0], left), zoomed(zooms[1], right))
			for i, port := range []image.Rectangle{left, right} {
				zoom := zooms[i]
				want := letterAt(t, letter, defaultSize*zoom, image.Pt(int(2*zoom), int(math.Ceil(baseline*zoom-0.5))))
				if most := greatestDifference(shot, want, port.Min); most > tolerance {
					t.Errorf("%s at zoom %v is out by %d", letter, zoom, most)
				}
			}
		}
	}
}

func TestZoomKeepsTheLayoutAndTheOutline(t *testing.T) {
	const zoom = 4
	c := open(t)
	show(t, c, "Wrap these few words", Style{Size: 12, Wrap: 70, Align: Right, Outline: 1, OutlineColor: scarlet}, drawable.Props{X: 3, Y: 2})
	small, large := shootViews(t, c), shootViews(t, c, whole(zoom))
	var total, differing int
	for y := range zoomedHeight / zoom {
		for x := range zoomedWidth / zoom {
			// Green is the letters alone, and red has their outline too.
			var red, green int
			for i := range zoom * zoom {
				p := large.RGBAAt(x*zoom+i%zoom, y*zoom+i/zoom)
				red, green = red+int(p.R), green+int(p.G)
			}
			want := small.RGBAAt(x, y)
			if difference := green/(zoom*zoom) - int(want.G); max(difference, -difference) > 48 {
				t.Fatalf("at (%d, %d) the zoomed letters are out by %d", x, y, difference)
			}
			difference := red/(zoom*zoom) - int(want.R)
			total, differing = total+int(want.R), differing+max(difference, -difference)
		}
	}
	if total == 0 || differing > total/4 {
		t.Errorf("the outlines differ by %d in %d", differing, total)
	}
}

func TestPixelFontsAreMagnified(t *testing.T) {
	const zoom = 3
	for _, st := range []Style{{Aliased: true, Outline: 1}, {Font: FromFace(grid(128))}} {
		c := open(t)
		show(t, c, "Pixels", st, drawable.Props{X: 3, Y: 2})
		small, large := shootViews(t, c), shootViews(t, c, whole(zoom))
		for y := range zoomedHeight {
			for x := range zoomedWidth {
				if large.RGBAAt(x, y) != small.RGBAAt(x/zoom, y/zoom) {
					t.Fatalf("%+v differs at (%d, %d)", st, x, y)
				}
			}
		}
	}
}

func TestZoomedTextDoesNotDependOnTheCamerasPast(t *testing.T) {
	fill := func(c *Cache) *Text {
		show(t, c, "Turned", Style{Size: 30}, drawable.Props{X: 20, Y: 10, Rotation: 30, Flip: drawable.FlipX, ScaleY: drawable.Times(1.5)})
		return show(t, c, "", Style{}, drawable.Props{X: 0.3})
	}
	rng, c, r := rand.New(rand.NewPCG(3, 4)), open(t), software.New()
	defer r.Close()
	text := fill(c)
	zooms, zoom := []float64{0.3, 1, 1, 1.01, 2, 7.3, 40, 1000}, 1.0
	for step := range 150 {
		if rng.IntN(4) == 0 {
			zoom = zooms[rng.IntN(len(zooms))]
		}
		view := drawable.View{Zoom: drawable.Times(zoom), Center: drawable.At(20+float64(rng.IntN(3))*1.37, 12)}
		words := []string{"WWW waves", "Wow 123\nmore"}[step/7%2]
		must(t, text.Set(words, Style{Outline: 1, OutlineColor: scarlet}))
		got, err := render.Screenshot(r, frameOf(t, c, view))
		must(t, err)
		if step%3 != 0 {
			continue
		}
		plain := NewCache(drawable.Options{Plain: true}.NewSystem())
		plain.builtin = c.builtin // Parsing the font again would only take time.
		must(t, fill(plain).Set(words, text.style))
		if !bytes.Equal(got.Pix, shootViews(t, plain, view).Pix) {
			t.Fatalf("step %d, at zoom %v, differs from a new plain system", step, zoom)
		}
	}
}

func TestZoomingKeepsLittleMemory(t *testing.T) {
	sys := drawable.NewSystem()
	drawabletest.CheckLeaks(t, sys)
	c := NewCache(sys)
	defer c.Release()
	show(t, c, "The quick brown fox\njumps over the dog", Style{}, drawable.Props{})
	held := func(view drawable.View) (pixels int) {
		for _, img := range frameOf(t, c, view).Images {
			pixels += len(img.Pix)
		}
		return pixels
	}
	atRest := held(whole(1))
	for zoom := 1.0; zoom < 2000; zoom *= 1.02 {
		view := drawable.View{Zoom: drawable.Times(zoom), Center: drawable.At(20, 10)}
		if pixels := held(view); pixels > 2<<20 {
			t.Fatalf("at zoom %v the images hold %d pixels", zoom, pixels)
		}
	}
	for i := range 300 {
		held(drawable.View{Center: drawable.At(float64(i), 0)})
	}
	if pixels := held(whole(1)); pixels != atRest {
		t.Errorf("long after the zoom the images hold %d pixels, and held %d before", pixels, atRest)
	}
}

func TestMovingZoomedTextAllocatesNothing(t *testing.T) {
	c := open(t)
	text, x := show(t, c, "Score 1200", Style{Outline: 1}, drawable.Props{}), 0.0
	screen := drawable.Screen{Width: zoomedWidth, Height: zoomedHeight, Views: []drawable.View{whole(2.5)}}
	step := func() {
		x = math.Mod(x+0.13, 5)
		must(t, text.Place(drawable.Props{X: x, Y: x}))
		_, err := c.sys.Frame(screen)
		must(t, err)
	}
	for range 50 {
		step()
	}
	if n := testing.AllocsPerRun(50, step); n != 0 {
		t.Errorf("%v allocations a frame", n)
	}
}

// BenchmarkZoomedFrame builds frames of 1,248 letters on a screen of 1920x1080.
func BenchmarkZoomedFrame(b *testing.B) {
	for name, view := range map[string]func(frame float64) drawable.View{
		"panning at 1": func(f float64) drawable.View { return drawable.View{Center: drawable.At(320+f/7, 180)} },
		"panning at 3": func(f float64) drawable.View {
			return drawable.View{Zoom: drawable.Times(3), Center: drawable.At(320+f/7, 180)}
		},
		"zooming": func(f float64) drawable.View {
			return drawable.View{Zoom: drawable.Times(2 + f/100), Center: drawable.At(320, 180)}
		},
	} {
		b.Run(name, func(b *testing.B) {
			c := open(b)
			words := string(bytes.Repeat([]byte("Pack my box with five dozen liquor jugs, and quick. "), 24))
			show(b, c, words, Style{Wrap: 600}, drawable.Props{X: 20, Y: 20})
			screen := drawable.Screen{Width: 1920, Height: 1080, Views: make([]drawable.View, 1)}
			for frame := 0; b.Loop(); frame++ {
				screen.Views[0] = view(float64(frame % 100))
				_, err := c.sys.Frame(screen)
				must(b, err)
			}
		})
	}
}
