package drawable_test

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"strings"
	"testing"

	reference "golang.org/x/image/vector"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
)

type path = drawable.Path

var white = drawable.Color{}

func (r rig) contours(data string) drawable.Contours {
	r.tb.Helper()
	c, err := drawable.ParseContours(data)
	r.ok(err)
	return c
}

// pathShot draws one path on a clear screen.
func pathShot(t *testing.T, side int, p props, shape path) *image.RGBA {
	t.Helper()
	r := newRig(t)
	r.shape(id{}, p, shape)
	shot := r.shot(looking(side, side))
	if faults := r.Faults(); len(faults) > 0 {
		t.Fatal(faults)
	}
	return shot
}

func inkArea(img *image.RGBA) (area float64) {
	for i := 3; i < len(img.Pix); i += 4 {
		area += float64(img.Pix[i]) / 255
	}
	return area
}

// alphaErrors returns the largest and the mean difference between img's alpha and what is wanted.
func alphaErrors(img *image.RGBA, want func(x, y int) float64) (worst, mean float64) {
	for p := range points(img.Rect) {
		e := math.Abs(float64(img.RGBAAt(p.X, p.Y).A) - want(p.X, p.Y))
		worst, mean = max(worst, e), mean+e
	}
	return worst, mean / float64(img.Rect.Dx()*img.Rect.Dy())
}

// sampled returns the share of each pixel, out of 255, for which inside holds.
func sampled(inside func(x, y float64) bool) func(x, y int) float64 {
	const n = 16
	return func(x, y int) (alpha float64) {
		for i := range n * n {
			if inside(float64(x)+(float64(i%n)+0.5)/n, float64(y)+(float64(i/n)+0.5)/n) {
				alpha += 255.0 / (n * n)
			}
		}
		return alpha
	}
}

// The paths reach past the screen on every side, and cover several tiles. The reference is given
// short lines, since it flattens curves more coarsely.
func TestRandomFillsAgreeWithAnotherRasteriser(t *testing.T) {
	const side, margin = 300, 150
	for seed := range uint64(24) {
		random := rand.New(rand.NewPCG(seed, 3))
		spread := pick(random, 30.0, 400)
		next := func() (x, y float64) { return spread * (random.Float64() - 0.15), spread * (random.Float64() - 0.15) }
		at := props{X: float64(random.IntN(40)) / 4, Y: float64(random.IntN(40)) / 4}
		var c drawable.Contours
		z := reference.NewRasterizer(side+2*margin, side+2*margin)
		place := func(x, y float64) (float32, float32) { return float32(x + at.X + margin), float32(y + at.Y + margin) }
		x0, y0 := next()
		c.MoveTo(x0, y0)
		z.MoveTo(place(x0, y0))
		curved := seed%2 == 1
		for range 2 + random.IntN(6) {
			x1, y1 := next()
			x2, y2 := next()
			x3, y3 := next()
			if curved {
				c.CubicTo(x1, y1, x2, y2, x3, y3)
				for i := range 200 {
					u := float64(i+1) / 200
					a, b, c, d := (1-u)*(1-u)*(1-u), 3*u*(1-u)*(1-u), 3*u*u*(1-u), u*u*u
					z.LineTo(place(a*x0+b*x1+c*x2+d*x3, a*y0+b*y1+c*y2+d*y3))
				}
			} else {
				c.LineTo(x3, y3)
				z.LineTo(place(x3, y3))
			}
			x0, y0 = x3, y3
		}
		z.ClosePath()
		want := image.NewAlpha(z.Bounds())
		z.Draw(want, want.Rect, image.Opaque, image.Point{})

		got := pathShot(t, side, at, path{Contours: c, Fill: white})
		worst, _ := alphaErrors(got, func(x, y int) float64 { return float64(want.AlphaAt(x+margin, y+margin).A) })
		// Each curve may stray by 1/32 of a pixel, which is 8 levels, and two may cross one pixel.
		if limit := map[bool]float64{false: 3, true: 16}[curved]; worst > limit {
			t.Errorf("seed %d: a pixel is %v levels off", seed, worst)
		}
	}
}

func distanceToLine(x, y float64, a, b drawable.Vec) float64 {
	dx, dy := b.X-a.X, b.Y-a.Y
	u := min(max(((x-a.X)*dx+(y-a.Y)*dy)/(dx*dx+dy*dy), 0), 1)
	return math.Hypot(x-a.X-u*dx, y-a.Y-u*dy)
}

// With round caps and joins, a stroke is all that lies within half its width of the outline.
func TestRoundStrokesAreWithinHalfTheirWidth(t *testing.T) {
	for seed := range uint64(12) {
		random := rand.New(rand.NewPCG(seed, 4))
		var corners []drawable.Vec
		var c drawable.Contours
		for i := range 2 + random.IntN(4) {
			corners = append(corners, drawable.Vec{X: 48 * random.Float64(), Y: 48 * random.Float64()})
			if i == 0 {
				c.MoveTo(corners[0].X, corners[0].Y)
			} else {
				c.LineTo(corners[i].X, corners[i].Y)
			}
		}
		if seed%2 == 1 && len(corners) > 2 {
			c.Close()
			corners = append(corners, corners[0])
		}
		width := 1 + 14*random.Float64()
		got := pathShot(t, 48, props{}, path{Contours: c, Stroke: white, Width: times(width), Cap: drawable.RoundCap, Join: drawable.RoundJoin})
		want := sampled(func(x, y float64) bool {
			for i := range corners[1:] {
				if distanceToLine(x, y, corners[i], corners[i+1]) < width/2 {
					return true
				}
			}
			return false
		})
		// A pixel in which two borders of the stroke overlap counts both, so only the mean is small.
		if worst, mean := alphaErrors(got, want); worst > 128 || mean > 0.6 {
			t.Errorf("seed %d: the worst pixel is %.0f levels off, and the mean %.2f", seed, worst, mean)
		}
	}
}

func TestPathsHaveTheirAreas(t *testing.T) {
	r := newRig(t)
	filled := func(c drawable.Contours) path { return path{Contours: c, Fill: white} }
	stroked := func(data string, change func(*path)) path {
		p := path{Contours: r.contours(data), Stroke: white, Width: times(4)}
		change(&p)
		return p
	}
	const line, corner, nested = "M10 10h40", "M10 10h20v20", "M4 4h40v40H4z M14 14h20v20H14z"
	for name, c := range map[string]struct {
		path path
		area float64
	}{
		"circle":           {filled(drawable.Circle(30, 30, 20)), 400 * math.Pi},
		"ellipse":          {filled(drawable.Ellipse(30, 30, 25, 8)), 200 * math.Pi},
		"ring":             {filled(drawable.Ring(30, 30, 10, 20)), 300 * math.Pi},
		"rounded":          {filled(drawable.RoundedRect(5, 5, 40, 30, 10)), 1200 - 400 + 100*math.Pi},
		"pill":             {filled(drawable.RoundedRect(45, 5, -40, 20, 99)), 400 + 100*math.Pi},
		"polygon":          {filled(drawable.Polygon(drawable.Vec{X: 1}, drawable.Vec{X: 41}, drawable.Vec{Y: 30})), 600},
		"small arc":        {filled(r.contours("M30 30h20a20 20 0 0 1-20 20z")), 100 * math.Pi},
		"large arc":        {filled(r.contours("M30 30h20a20 20 0 1 0-20 20z")), 300 * math.Pi},
		"hollow arc":       {filled(r.contours("M30 30h20a20 20 0 0 0-20 20z")), 400 - 100*math.Pi},
		"arc that grows":   {filled(r.contours("M30 10a2 1 90 0 1 0 40")), 100 * math.Pi},
		"quadratic":        {filled(r.contours("M0 30q15-30 30 0t30 0")), 600},
		"non-zero":         {filled(r.contours(nested)), 1600},
		"even-odd":         {path{Contours: r.contours(nested), Fill: white, Rule: drawable.EvenOdd}, 1200},
		"butt":             {stroked(line, func(*path) {}), 160},
		"square":           {stroked(line, func(p *path) { p.Cap = drawable.SquareCap }), 176},
		"round":            {stroked(line, func(p *path) { p.Cap = drawable.RoundCap }), 160 + 4*math.Pi},
		"dot":              {stroked("M9 9z", func(p *path) { p.Cap = drawable.RoundCap }), 4 * math.Pi},
		"lone move":        {stroked("M9 9", func(p *path) { p.Cap = drawable.RoundCap }), 0},
		"mitre":            {stroked(corner, func(*path) {}), 160},
		"past the limit":   {stroked(corner, func(p *path) { p.MiterLimit = 1.4 }), 158},
		"bevel":            {stroked(corner, func(p *path) { p.Join = drawable.BevelJoin }), 158},
		"round join":       {stroked(corner, func(p *path) { p.Join = drawable.RoundJoin }), 156 + math.Pi},
		"there and back":   {stroked("M10 10h40z", func(*path) {}), 160},
		"closed":           {stroked("M10 10h20v20H10z", func(*path) {}), 320},
		"stroked arc":      {stroked("M10 30a20 20 0 0 1 40 0", func(*path) {}), 80 * math.Pi},
		"wider than round": {path{Contours: drawable.Circle(30, 30, 4), Stroke: white, Width: times(30)}, 361 * math.Pi},
		"dashes":           {stroked(line, func(p *path) { p.Dash = []float64{6, 9} }), 72},
		"odd dashes":       {stroked(line, func(p *path) { p.Dash = []float64{7} }), 84},
		"dash offset":      {stroked(line, func(p *path) { p.Dash, p.DashOffset = []float64{6, 9}, -7 }), 60},
		"dots":             {stroked(line, func(p *path) { p.Dash, p.Cap = []float64{0, 9}, drawable.SquareCap }), 80},
		"dash round start": {stroked("M10 10h20v20H10z", func(p *path) { p.Dash, p.DashOffset = []float64{20, 60}, 10 }), 80},
		"one long dash":    {stroked("M10 10h20v20H10z", func(p *path) { p.Dash = []float64{99, 1} }), 320},
	} {
		if got := inkArea(pathShot(t, 64, props{}, c.path)); math.Abs(got-c.area) > 0.2+c.area/300 {
			t.Errorf("%s: the area is %.2f, want %.2f", name, got, c.area)
		}
	}
}

func TestHardEdgesGoByPixelCentres(t *testing.T) {
	got := pathShot(t, 32, props{}, path{Contours: drawable.Circle(16, 16, 10.2), Fill: white, HardEdges: true})
	for p := range points(got.Rect) {
		inside := math.Hypot(float64(p.X)-15.5, float64(p.Y)-15.5) < 10.2
		if a := got.RGBAAt(p.X, p.Y).A; inside && a != 255 || !inside && a != 0 {
			t.Fatalf("%v has alpha %d", p, a)
		}
	}
}

func TestPathColours(t *testing.T) {
	square := drawable.RoundedRect(0, 0, 32, 32, 0)
	stops := []drawable.Stop{{At: 0.25, Color: drawable.RGB(0, 0, 0)}, {At: 0.75, Color: drawable.RGB(160, 0, 0)}, {At: 0.75, Color: drawable.RGBA(0, 0, 255, 51)}}
	linear := path{Contours: square, Fill: drawable.LinearGradient{X1: 32, Stops: stops}}
	radial := path{Contours: square, Fill: drawable.RadialGradient{X: 0.5, Y: 0.5, Radius: 32, Stops: stops}}
	both := path{Contours: square, Fill: drawable.RGB(255, 0, 0), Stroke: drawable.RGB(0, 0, 255), Width: times(8)}
	plainRed := path{Contours: square, Fill: drawable.RGB(255, 0, 0)}
	for i, c := range []struct {
		path  path
		props props
		at    image.Point
		want  color.RGBA
	}{
		{linear, props{}, image.Pt(2, 9), color.RGBA{A: 255}},
		{linear, props{}, image.Pt(15, 9), color.RGBA{R: 75, A: 255}},
		{linear, props{}, image.Pt(24, 9), color.RGBA{B: 51, A: 51}},
		{linear, props{X: 32, Rotation: 90}, image.Pt(9, 15), color.RGBA{R: 75, A: 255}},
		{radial, props{}, image.Pt(9, 12), color.RGBA{R: 70, A: 255}},
		{both, props{}, image.Pt(16, 16), color.RGBA{R: 255, A: 255}},
		{both, props{Opacity: times(0.2)}, image.Pt(2, 16), color.RGBA{B: 51, A: 51}},
		{plainRed, props{Color: drawable.RGB(51, 255, 255)}, image.Pt(9, 9), color.RGBA{R: 51, A: 255}},
		{plainRed, props{Flash: blue}, image.Pt(9, 9), color.RGBA{B: 255, A: 255}},
	} {
		if got := pathShot(t, 32, c.props, c.path).RGBAAt(c.at.X, c.at.Y); got != c.want {
			t.Errorf("case %d: %v is %v, want %v", i, c.at, got, c.want)
		}
	}
}

func pixelsHeldBy(f *render.Frame) (count int) {
	for _, img := range f.Images {
		count += len(img.Pix)
	}
	return count
}

func TestZoomedPathIsSharpAndCostsWhatShows(t *testing.T) {
	for _, zoom := range []float64{1000, 1e6} {
		r := newRig(t)
		r.shape(id{}, props{}, path{Contours: drawable.Circle(0, 0, 50), Fill: white})
		f := r.frame(looking(600, 600, view{Center: drawable.At(50, 0), Zoom: times(zoom)}))
		if held := pixelsHeldBy(f); held > 2*600*600 {
			t.Errorf("zoom %v holds %d pixels", zoom, held)
		}
		if shot := r.draw(f); shot.RGBAAt(299, 300).A < 250 || shot.RGBAAt(300, 300).A > 5 {
			t.Errorf("zoom %v: the edge goes from %v to %v", zoom, shot.RGBAAt(299, 300), shot.RGBAAt(300, 300))
		}
	}
}

// Each tile skips the dashes that it cannot see, and must lose no length by that.
func TestDashesKeepTheirPlacesAcrossTiles(t *testing.T) {
	const radius, dash = 330.0, 23.0
	got := pathShot(t, 700, props{X: 350, Y: 350}, path{Contours: drawable.Circle(0, 0, radius), Stroke: white, Width: times(6), Dash: []float64{dash}})
	for along := 0.0; along < 2*math.Pi*radius-dash; along += dash {
		for _, into := range []float64{1.6, dash - 1.6} {
			sin, cos := math.Sincos((along + into) / radius)
			a := got.RGBAAt(int(350+radius*cos), int(350+radius*sin)).A
			if drawn := int(along/dash)%2 == 0; drawn && a != 255 || !drawn && a != 0 {
				t.Fatalf("%v along the circle the alpha is %d", along+into, a)
			}
		}
	}
}

func TestMovingPathsPaintNothingAndShareTheirImages(t *testing.T) {
	r, plain := newRig(t), rig{drawable.Options{Plain: true}.NewSystem(), t}
	const count = 200
	var ids [2][count]id
	for i := range count {
		shape := path{Contours: drawable.Circle(0, 0, float64(3+i%5)), Fill: drawable.RGB(uint8(i), 9, 9)}
		ids[0][i], ids[1][i] = r.shape(id{}, props{}, shape), plain.shape(id{}, props{}, shape)
	}
	var newest uint64
	for step := range 12 {
		for i := range count {
			x, y := float64(i%20*5)+float64(step*i)*0.003, float64(i/20*5)+float64(step)*0.3
			r.ok(r.Move(ids[0][i], x, y, 0))
			r.ok(plain.Move(ids[1][i], x, y, 0))
		}
		f := r.frame(looking(110, 60))
		shown := map[uint32]bool{}
		for _, index := range f.Screen().Batches[0].Quads {
			img := f.Quads[index].Image
			shown[img] = true
			if step <= 2 {
				newest = max(newest, f.Images[img].Version)
			} else if f.Images[img].Version > newest {
				t.Fatalf("step %d painted an image", step)
			}
		}
		if step > 2 && len(shown) != 5 {
			t.Fatalf("step %d shows %d images of 5 circles", step, len(shown))
		}
		if !bytes.Equal(r.draw(f).Pix, plain.shot(looking(110, 60)).Pix) {
			t.Fatalf("step %d differs from the plain system", step)
		}
	}
	for _, d := range ids[0] {
		r.ok(r.Release(d))
	}
	r.rebuild(looking(110, 60), 300)
	if held := pixelsHeldBy(r.frame(looking(110, 60))); held != 0 {
		t.Errorf("%d pixels outlive the paths", held)
	}
}

func TestPathsAreHitOnTheirInk(t *testing.T) {
	r := newRig(t)
	ring := r.shape(id{}, props{X: 20.3, Y: 20, ScaleX: times(20), Rotation: 20}, path{Contours: drawable.Ring(0, 0, 8, 14), Fill: white})
	s := looking(300, 120)
	shot := r.shot(s)
	for p := range points(shot.Rect) {
		if (p.X+7*p.Y)%97 != 0 {
			continue
		}
		if _, hit := r.Hit(s, float64(p.X), float64(p.Y), drawable.ByBox); hit != (shot.RGBAAt(p.X, p.Y).A != 0) {
			t.Fatalf("%v is %v, and hit is %v", p, shot.RGBAAt(p.X, p.Y), hit)
		}
	}
	if e := r.Explain(s, ring); e.Cause != drawable.Visible {
		t.Error(e)
	}
}

func TestBadPathsAreRefusedOrDrawNothing(t *testing.T) {
	r := newRig(t)
	good := path{
		Contours: drawable.Circle(5, 5, 4), Stroke: drawable.RGBA(1, 2, 3, 4), Dash: []float64{1, 2}, Join: drawable.BevelJoin,
		Fill: drawable.RadialGradient{Radius: 3, Stops: []drawable.Stop{{At: 0.5}}}, Rule: drawable.EvenOdd, MiterLimit: 2,
	}
	d := r.shape(id{}, props{}, good)
	var long drawable.Contours
	for range drawable.MaxPathSegments {
		long.LineTo(1, 1)
	}
	for mention, bad := range map[string]path{
		"point":    {Contours: drawable.Circle(0, 0, math.NaN())},
		"a point":  {Contours: drawable.RoundedRect(0, 0, 9, 9, math.NaN())},
		"width":    {Width: times(-1)},
		"mitre":    {MiterLimit: 0.5},
		"dash":     {Dash: []float64{math.Inf(1)}},
		"cap":      {Cap: 9},
		"no stops": {Fill: drawable.LinearGradient{}},
		"ascend":   {Stroke: drawable.LinearGradient{Stops: []drawable.Stop{{At: 1}, {At: 0}}}},
		"pointer":  {Fill: &drawable.LinearGradient{}},
	} {
		r.refuses(r.SetShape(d, bad), drawable.ErrInvalid, mention)
	}
	r.refuses(r.SetShape(d, path{Contours: long}), render.ErrLimit, "segments")
	r.refuses(r.SetShape(d, path{Contours: good.Contours, Stroke: white, Dash: []float64{1e-9}}), render.ErrLimit, "dashes")
	if got := r.Shape(d); !reflect.DeepEqual(got, good) {
		t.Errorf("the shape is %+v, want %+v", got, good)
	}

	for _, empty := range []path{{}, {Fill: white, Stroke: white}, {Contours: good.Contours}, {Contours: good.Contours, Stroke: white, Width: times(0)}} {
		if area := inkArea(pathShot(t, 16, props{}, empty)); area != 0 {
			t.Errorf("%+v has an area of %v", empty, area)
		}
	}
	r.frame(looking(16, 16))
	r.ok(r.SetShape(d, path{Contours: drawable.Circle(0, 0, 1e300), Fill: white}))
	r.frame(looking(16, 16))
	if len(r.Faults()) != 1 {
		t.Errorf("a huge path has the faults %v", r.Faults())
	}
}

func TestPathData(t *testing.T) {
	r := newRig(t)
	for data, want := range map[string]string{
		"":                             "",
		" \n M1 2\t3,4 \r\n":           "M1,2L3,4",
		"m1-2.5.5 1e1l+1 .5E+1":        "M1,-2.5L1.5,7.5L2.5,12.5",
		"M1 1h2v3H0V0z l5 5":           "M1,1L3,1L3,4L0,4L0,0ZM1,1L6,6",
		"M1 1l1 0zm2 2 1 1":            "M1,1L2,1ZM3,3L4,4",
		"M0 0c1 1 2 1 3 0s2-1 3 0":     "M0,0C1,1 2,1 3,0C4,-1 5,-1 6,0",
		"M0 0q3 3 6 0t6 0s1 1 2 2":     "M0,0C2,2 4,2 6,0C8,-2 10,-2 12,0C12,0 13,1 14,2",
		"M0 0a0 5 0 109 9A1 1 0 009 9": "M0,0L9,9",
	} {
		if got := r.contours(data).String(); got != want {
			t.Errorf("%q is %q, want %q", data, got, want)
		}
	}
	for data, mention := range map[string]string{
		"L1 1":               "want M or m at character 1, not 'L'",
		"M1":                 "want a finite number at character 3, not the end",
		"M1 1 x":             "want a command at character 6",
		"M1 1z 2":            "want a command",
		"M NaN 1":            "finite number",
		"M1e999 1":           "finite number",
		"M1e308 0h1e308":     "too far",
		"M0 0a1 1 0 2 0 1 1": "0 or 1",
		"M0 0 −1 1":          `'\u2212'`,
	} {
		_, err := drawable.ParseContours(data)
		r.refuses(err, drawable.ErrInvalid, mention)
	}
	_, err := drawable.ParseContours("M0 0" + strings.Repeat("h1", drawable.MaxPathSegments))
	r.refuses(err, render.ErrLimit, fmt.Sprint(drawable.MaxPathSegments))
}

func FuzzPathData(f *testing.F) {
	f.Add("M2 2h20a9 7 30 1 0-9 9q9-30 20 0t5 5c1 1 2 9 3 0s2-1 3 0z", 3.0, 2.0, 1.0, uint8(0))
	f.Add("M-1e9 0C1e9 5 5 1e9 9 9L9 9", 1e6, 0.0, 1e-3, uint8(255))
	f.Fuzz(func(t *testing.T, data string, width, dash, scale float64, options uint8) {
		c, err := drawable.ParseContours(data)
		if err != nil {
			return
		}
		r := newRig(t)
		if again := r.contours(c.String()); again.String() != c.String() {
			t.Fatalf("%v reads back as %v", c, again)
		}
		d := r.Add(id{}, props{Scale: times(scale), Rotation: float64(options % 5 * 20)})
		_ = r.SetShape(d, path{ // It may be refused.
			Contours: c, Fill: drawable.LinearGradient{X1: dash, Y1: width, Stops: []drawable.Stop{{}, {At: 1, Color: drawable.RGBA(9, 9, 9, 9)}}},
			Stroke: white, Width: times(width), Dash: []float64{dash}, HardEdges: options > 127,
			Cap: drawable.Cap(options % 3), Join: drawable.Join(options / 3 % 3), Rule: drawable.FillRule(options % 2),
		})
		r.wellFormed(r.frame(looking(40, 40)))
	})
}

// Paths that keep changing share a few images, and get their own again when they come to rest.
func TestChangingPathsEqualThePlainSystem(t *testing.T) {
	r, plain := newRig(t), rig{drawable.Options{Plain: true}.NewSystem(), t}
	const count = 120
	var w witness
	var ids [2][count]id
	for i := range count {
		shape := path{Contours: drawable.Ellipse(0, 0, float64(2+i), 5), Fill: drawable.RGBA(uint8(i), 9, 99, 99)}
		ids[0][i], ids[1][i] = r.shape(id{}, props{}, shape), plain.shape(id{}, props{}, shape)
	}
	for step := range 10 {
		for i := range count {
			p := props{X: float64(i%12*9 + step), Y: float64(i / 12 * 9), Rotation: float64(i + 7*min(step, 4+i%4))}
			r.ok(r.Set(ids[0][i], p))
			plain.ok(plain.Set(ids[1][i], p))
		}
		f, shown := r.frame(looking(110, 90)), map[uint32]bool{}
		w.check(r, f)
		for _, index := range f.Screen().Batches[0].Quads {
			shown[f.Quads[index].Image] = true
		}
		if step == 3 && len(shown) > count/4 || step == 9 && len(shown) != count {
			t.Errorf("step %d shows %d images", step, len(shown))
		}
		if !bytes.Equal(w.shot.Pix, plain.shot(looking(110, 90)).Pix) {
			t.Fatalf("step %d differs from the plain system", step)
		}
	}
}

func TestALargePathHoldsOnlyItsEdges(t *testing.T) {
	r := newRig(t)
	disc := r.shape(id{}, props{X: 400, Y: 400}, path{Contours: drawable.Circle(0, 0, 390), Fill: drawable.RGB(255, 0, 0)})
	if held := pixelsHeldBy(r.frame(looking(800, 800))); held > 800*800/5 {
		t.Errorf("it holds %d pixels", held)
	}
	// A flash needs texels to act on, and a copy replaces the pixels outside the ink too.
	r.edit(disc, func(p *props) { p.Flash, p.Blend = blue, render.Copy })
	s := looking(800, 800)
	s.Background = color.NRGBA{G: 255, A: 255}
	if shot := r.shot(s); shot.RGBAAt(400, 400) != (color.RGBA{B: 255, A: 255}) || shot.RGBAAt(20, 20) != (color.RGBA{}) {
		t.Errorf("its middle is %v, and the corner of its box %v", shot.RGBAAt(400, 400), shot.RGBAAt(20, 20))
	}
}

// Each path is a figure of its own, and moves by a fraction of a pixel in every frame.
func TestMemoryForMovingPathsIsBounded(t *testing.T) {
	const megabyte = 1 << 20 / 4 // in pixels
	r := newRig(t)
	for name, c := range map[string]struct {
		count int
		shape func(extra float64) path
		// painted is about the pixels that each path needs in one frame.
		painted, sheets int
	}{
		"small": {3000, func(extra float64) path {
			return path{Contours: drawable.Circle(20, 20, 18+extra), Fill: white}
		}, 40 * 40, 160 * megabyte},
		"large": {400, func(extra float64) path {
			return path{Contours: drawable.Circle(60, 60, 58+extra), Fill: white}
		}, 120 * 120, 32 * megabyte},
		"thin": {400, func(extra float64) path {
			return path{Contours: r.contours(fmt.Sprintf("M0 0L230 %v", 230+extra)), Stroke: white}
		}, 240 * 240 / 4, 32 * megabyte},
	} {
		r, ids := newRig(t), make([]id, c.count)
		for i := range ids {
			ids[i] = r.shape(id{}, props{}, c.shape(float64(i)/float64(c.count)))
		}
		most := 0
		for step := range 16 {
			for _, d := range ids {
				r.ok(r.Move(d, float64(step%4)/4, float64(step/4)/4, 0))
			}
			most = max(most, pixelsHeldBy(r.frame(looking(256, 256))))
		}
		if limit := c.sheets + c.count*c.painted*5/2; most > limit {
			t.Errorf("%s paths held %d MB, want at most %d", name, most/megabyte, limit/megabyte)
		}
	}
}

// A fill that draws nothing makes the same stroke take its whole box.
func TestAThinStrokeIsTheSameWithoutItsClearParts(t *testing.T) {
	stroke := path{Contours: drawable.Circle(100, 100, 90), Stroke: drawable.RGB(255, 0, 9), Width: times(3)}
	filled := stroke
	filled.Fill = drawable.RGBA(0, 0, 0, 0)
	for _, p := range []props{{X: 0.25}, {Flash: blue}, {Blend: render.Copy}} {
		if !bytes.Equal(pathShot(t, 200, p, stroke).Pix, pathShot(t, 200, p, filled).Pix) {
			t.Errorf("the pictures differ with %+v", p)
		}
	}
}

func TestThousandsOfTurningPathsAllocateNothing(t *testing.T) {
	r := newRig(t)
	ids, angle := make([]id, 5000), 0.0
	for i := range ids {
		ids[i] = r.shape(id{}, props{}, path{Contours: drawable.RoundedRect(-2, -2, 4, 4, 0), Fill: white})
	}
	screen := looking(16, 16)
	step := func() {
		for _, d := range ids {
			angle += 0.018
			r.ok(r.Set(d, props{X: 8, Y: 8, Rotation: angle}))
		}
		r.frame(screen)
	}
	for range 5 {
		step()
	}
	if n := testing.AllocsPerRun(3, step); n != 0 {
		t.Errorf("%v allocations in a frame", n)
	}
}

func TestMemoryForALargeShadedPathIsFreed(t *testing.T) {
	r, screen := newRig(t), looking(16, 16)
	ink := drawable.LinearGradient{X1: 9, Stops: []drawable.Stop{{}}}
	d := r.shape(id{}, props{}, path{Contours: drawable.Circle(0, 0, 700), Stroke: ink})
	r.ok(r.SetMaterial(d, r.shader("vec4 shade(Fragment f) { return f.color; }")))
	before := int64(heapInUse())
	r.frame(screen)
	peak := int64(heapInUse()) - before
	r.ok(r.Release(d))
	r.rebuild(screen, 400)
	if kept := int64(heapInUse()) - before; peak < 16<<20 || kept > 1<<20 {
		t.Errorf("it took %d bytes and kept %d, want over 16 MiB and under 1", peak, kept)
	}
	runtime.KeepAlive(r)
}

func TestAShaderSeesALargePathAsOneImage(t *testing.T) {
	r := newRig(t)
	ramp := r.shader("vec4 shade(Fragment f) { return vec4(f.uv.x / 1020.0, 0, 0, 1) * f.color.a; }")
	band := r.shape(id{}, props{}, path{Contours: drawable.RoundedRect(0, 0, 1000, 8, 0), Fill: white})
	r.ok(r.SetMaterial(band, ramp))
	for _, left := range []int{0, -300} {
		r.edit(band, func(p *props) { p.X = float64(left) })
		shot := r.shot(looking(600, 8))
		for x := range 600 {
			got, want := int(shot.RGBAAt(x, 4).R), (x-left)/4
			if got < want || got > want+1 {
				t.Fatalf("with the path at %d, the ramp is %d at x = %d, want %d", left, got, x, want)
			}
		}
	}

	r.edit(band, func(p *props) { p.Scale = drawable.Times(5) })
	r.frame(looking(600, 8))
	if faults := r.Faults(); len(faults) != 1 || !errors.Is(faults[0], render.ErrLimit) {
		t.Errorf("a shaded path of 5,000 pixels gave the faults %v", faults)
	}
}

func TestAShaderSeesAThinStrokeAsOneImage(t *testing.T) {
	r := newRig(t)
	line := r.shape(id{}, props{}, path{Contours: r.contours("M0 0L200 200"), Stroke: white})
	quads := func() int { return len(r.frame(looking(200, 200)).Screen().Batches[0].Quads) }
	without := quads()
	r.ok(r.SetMaterial(line, r.shader("vec4 shade(Fragment f) { return f.color; }")))
	if with := quads(); without < 2 || with != 1 {
		t.Errorf("it is %d quads without a material and %d with one, want several and 1", without, with)
	}
}
