package drawable_test

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
)

func TestAntialiasedEdgesCoverTheirArea(t *testing.T) {
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 5))
		width, height := pick(random, 0.3, 1, 1.7, 12), 4+8*random.Float64()
		p := props{X: 16 + random.Float64(), Y: 16 + random.Float64(), Rotation: pick(random, 0, 90, 360*random.Float64()), Antialias: true}
		sin, cos := math.Sincos(p.Rotation * math.Pi / 180)
		want := sampled(func(x, y float64) bool {
			u, v := (x-p.X)*cos+(y-p.Y)*sin, (y-p.Y)*cos-(x-p.X)*sin
			return u > 0 && v > 0 && u < width && v < height
		})
		r := newRig(t)
		switch seed % 3 {
		case 0:
			r.shape(id{}, p, drawable.Rect{Width: width, Height: height})
		case 1:
			r.shape(id{}, p, drawable.Line{X0: width / 2, X1: width / 2, Y1: height, Thickness: times(width)})
		default:
			p.Image, p.ScaleX, p.ScaleY = r.image(filled(4, 4, red)), times(width/4), times(height/4)
			r.sprite(id{}, p)
		}
		// Sampling 16 by 16 is itself up to 16 levels off, and a turned edge's ramp is not quite straight.
		limit := 16.0
		if math.Mod(p.Rotation, 90) != 0 {
			limit = 32
		}
		if worst, _ := alphaErrors(r.shot(looking(36, 36)), want); worst > limit {
			t.Errorf("seed %d: a pixel is %.0f levels off", seed, worst)
		}
	}
}

func TestSmoothingLeavesWholePixelsAlone(t *testing.T) {
	shoot := func(p props) []byte {
		r := newRig(t)
		p.Image, p.X, p.Y, p.Opacity = r.image(punched(chart(9, 7, 50))), 3, 2, times(0.7)
		r.sprite(id{}, p)
		return r.shot(looking(120, 100)).Pix
	}
	for _, zoom := range []float64{1, 2, 3, 7, 11} {
		want := shoot(props{Scale: times(zoom)})
		if !bytes.Equal(shoot(props{Scale: times(zoom), Antialias: true}), want) {
			t.Errorf("anti-aliasing changes the picture at zoom %v", zoom)
		}
		if !bytes.Equal(shoot(props{Scale: times(zoom), Filter: drawable.Crisp}), want) {
			t.Errorf("the crisp filter changes the picture at zoom %v", zoom)
		}
	}
}

// As a line of texels moves, the nearest filter makes it a whole pixel wider and narrower.
func TestCrispTexelsStaySquareAndDoNotShimmer(t *testing.T) {
	for _, zoom := range []float64{1.3, 2.5, 3.4, 6.7, 9.3} {
		r := newRig(t)
		d := r.sprite(id{}, props{Image: r.image(stripes(16, 2)), OriginX: 0.5, Scale: times(zoom), Filter: drawable.Crisp})
		for step := range 16 {
			r.ok(r.Move(d, 4+float64(step)/16, 0, 0))
			shot, width, mixed := r.shot(looking(int(7*zoom), 1)), 0.0, 0
			for x := range shot.Rect.Dx() {
				if c := shot.RGBAAt(x, 0); c.A == 255 {
					width += 1 - float64(c.R)/255
					mixed += min(int(c.R%255), 1)
				}
			}
			if math.Abs(width-zoom) > 0.25 || mixed > 4 {
				t.Errorf("zoom %v, step %d: the line is %.2f wide, with %d mixed pixels", zoom, step, width, mixed)
			}
		}
	}
}

func TestZoomingLeavesNoPileOfCopies(t *testing.T) {
	r := newRig(t)
	img := r.image(chart(250, 250, 0))
	d := r.sprite(id{}, props{})
	for step := range 30 {
		p := props{Image: img, ScaleX: times(float64(5 + step%6*2)), ScaleY: times(float64(5 + step/6*2)), Filter: drawable.Crisp}
		r.ok(r.Set(d, p))
		f := r.frame(looking(40, 40))
		if held := pixelsHeldBy(f); held > 64<<20 {
			t.Fatalf("step %d holds %d pixels", step, held)
		}
		if got, want := r.draw(f).RGBAAt(int(1.5*p.ScaleX.Value()), 2), (color.RGBA{R: 1, A: 255}); got != want {
			t.Fatalf("step %d shows %v, want %v", step, got, want)
		}
	}
}

func TestPathClipsAGroup(t *testing.T) {
	for _, radius := range []float64{20, 170} {
		ring := path{Contours: drawable.Ring(0, 0, radius/2, radius), Fill: white}
		at, s := props{X: 150.25, Y: 100, Rotation: 10}, looking(300, 200)
		drawn, r := newRig(t), newRig(t)
		drawn.shape(id{}, at, ring)
		group := r.group(id{}, at, drawable.Group{})
		r.ok(r.SetShape(group, ring))
		r.shape(group, props{X: -400, Y: -400}, drawable.Rect{Width: 800, Height: 800})
		inHole := r.shape(group, props{}, drawable.Rect{Width: 2, Height: 2})

		shot := r.shot(s)
		if !bytes.Equal(shot.Pix, drawn.shot(s).Pix) {
			t.Errorf("radius %v: a white group is not cut to the path's own picture", radius)
		}
		for x := 0; x < 300; x += 7 {
			if _, hit := r.Hit(s, float64(x), 100, drawable.ByBox); hit != (shot.RGBAAt(x, 100).A != 0) {
				t.Errorf("radius %v: at x = %d, hit is %v", radius, x, hit)
			}
		}
		if e := r.Explain(s, inHole); e.Cause != drawable.Masked || e.By != group {
			t.Errorf("radius %v: %v", radius, e)
		}
		r.ok(r.SetShape(group, nil))
		if got := inked(r.shot(s)); got != image.Rect(0, 0, 300, 200) {
			t.Errorf("without its path the group covers %v", got)
		}
	}
}
