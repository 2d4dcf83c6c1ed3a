package drawable_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/render/rendertest"
	"github.com/multiplane2d/multiplane/software"
)

type effects = []drawable.Effect

func alphas(width, height int, at func(x, y int) bool) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	for p := range points(img.Rect) {
		if at(p.X, p.Y) {
			img.Set(p.X, p.Y, color.White)
		}
	}
	return img
}

// gaussian returns the alphas of img after a true blur.
func gaussian(img *image.RGBA, sigmaX, sigmaY float64) []float64 {
	width, height := img.Rect.Dx(), img.Rect.Dy()
	values := make([]float64, width*height)
	for i := range values {
		values[i] = float64(img.Pix[4*i+3])
	}
	// This blurs the rows, and returns them as columns.
	across := func(values []float64, width, height int, sigma float64) []float64 {
		radius, sum := int(5*sigma)+1, 0.0
		weights := make([]float64, 2*radius+1)
		for i := range weights {
			weights[i] = math.Exp(-math.Pow(float64(i-radius)/sigma, 2) / 2)
			sum += weights[i]
		}
		out := make([]float64, len(values))
		for p := range points(image.Rect(0, 0, width, height)) {
			for x := max(p.X-radius, 0); x <= min(p.X+radius, width-1); x++ {
				out[p.X*height+p.Y] += values[p.Y*width+x] * weights[x-p.X+radius] / sum
			}
		}
		return out
	}
	return across(across(values, width, height, sigmaX), height, width, sigmaY)
}

func TestBlurIsWithin8OfAGaussian(t *testing.T) {
	random, worstOfAll := rand.New(rand.NewPCG(1, 2)), 0.0
	for _, sigma := range []float64{0.2, 0.3, 0.5, 1, 1.9, 2, 2.5, 3, 3.5, 3.99, 4, 6, 8, 11, 16, 32} {
		side := 30 + int(6*sigma)
		patterns := map[string]func(x, y int) bool{
			"block": func(x, y int) bool { return x > 2 && y > 4 },
			"slope": func(x, y int) bool { return math.Abs(float64(x-y)) < 2*sigma },
			"noise": func(int, int) bool { return random.IntN(2) == 0 },
			"dot":   func(x, y int) bool { return math.Hypot(float64(x-side/2), float64(y-side/2)) < 1.5*sigma },
		}
		// Stripes a little wider than the texels of some level are the worst for halving.
		for _, period := range []float64{2.2, 2.5, 3, 0.3 * sigma, 0.55 * sigma, 1.15 * sigma, 2.3 * sigma, 5 * sigma} {
			on := func(x int) bool { return math.Mod(float64(x), period) < period/2 }
			patterns[fmt.Sprint("stripes of ", period)] = func(x, _ int) bool { return on(x) }
			patterns[fmt.Sprint("diagonals of ", period)] = func(x, y int) bool { return on(x + side - y) }
			patterns[fmt.Sprint("checks of ", period)] = func(x, y int) bool { return on(x) == on(y) }
		}
		for name, pattern := range patterns {
			if sigma > 10 && len(name) > len("block") {
				continue // The reference is slow, and a sigma twice as large only halves once more.
			}
			r, s := newRig(t), looking(side+int(6*sigma), side+int(4*sigma)+9)
			sprite := r.sprite(id{}, props{Image: r.image(alphas(side, side, pattern)), X: math.Floor(5 * sigma), Y: 7})
			want := gaussian(r.quickShot(s), sigma, sigma)
			r.ok(r.SetEffects(sprite, drawable.Blur{Sigma: sigma}))
			got, worst := r.quickShot(s), 0.0
			for i, value := range want {
				worst = max(worst, math.Abs(float64(got.Pix[4*i+3])-value))
			}
			if worst > 8 {
				t.Errorf("sigma %v is %.1f off on %s", sigma, worst, name)
			}
			worstOfAll = max(worstOfAll, worst)
		}
	}
	t.Logf("the largest difference is %.1f", worstOfAll)
}

func TestBlurIsStretchedWithItsDrawable(t *testing.T) {
	r, s := newRig(t), looking(200, 90, view{Zoom: times(2), Center: drawable.At(0, 0)})
	group := r.group(id{}, props{ScaleX: times(3), ScaleY: times(0.25)}, drawable.Group{})
	r.shape(group, props{X: -4, Y: -30}, drawable.Rect{Width: 7, Height: 50})
	want := gaussian(r.quickShot(s), 12, 1)
	r.ok(r.SetEffects(group, drawable.Blur{Sigma: 2}))
	got := r.quickShot(s)
	for i, value := range want {
		if math.Abs(float64(got.Pix[4*i+3])-value) > 4 {
			t.Fatalf("pixel %d has alpha %d, want %.1f", i, got.Pix[4*i+3], value)
		}
	}
}

func TestOutlineIsTheLargestAlphaWithinItsWidth(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	img := image.NewRGBA(image.Rect(0, 0, 40, 30))
	var dots []image.Point
	for range 9 {
		dots = append(dots, image.Pt(random.IntN(40), random.IntN(30)))
		img.Set(dots[len(dots)-1].X, dots[len(dots)-1].Y, color.RGBA{A: uint8(30 + random.IntN(226))})
	}
	for _, width := range []float64{0, 0.9, 1, math.Sqrt2, 2, 3.3, 4.9, 5, 8, 13, 25, 40.5} {
		r := newRig(t)
		r.ok(r.SetEffects(r.sprite(id{}, props{Image: r.image(img), X: 45, Y: 45}), drawable.Outline{Width: width}))
		got := r.quickShot(looking(130, 120))
		for p := range points(got.Rect) {
			at, most := p.Sub(image.Pt(45, 45)), uint32(0)
			for _, dot := range dots {
				if math.Hypot(float64(dot.X-at.X), float64(dot.Y-at.Y)) <= width {
					most = max(most, uint32(img.RGBAAt(dot.X, dot.Y).A))
				}
			}
			// The outline is white, and the picture over it black.
			if want := render.Mul(most, 255-uint32(img.RGBAAt(at.X, at.Y).A)); uint32(got.RGBAAt(p.X, p.Y).R) != want {
				t.Fatalf("width %v gives %v at %v, want a red of %d", width, got.RGBAAt(p.X, p.Y), at, want)
			}
		}
	}
}

func TestColorEffectsWorkOnStraightColor(t *testing.T) {
	orange := color.NRGBA{R: 200, G: 100, B: 40, A: 128}
	for _, c := range []struct {
		effect drawable.Effect
		want   color.NRGBA
	}{
		{drawable.Saturation(1), orange},
		{drawable.HueRotation(360), orange},
		{drawable.Grey(), color.NRGBA{R: 117, G: 117, B: 117, A: 128}},
		{drawable.Saturation(0.5), color.NRGBA{R: 158, G: 108, B: 78, A: 128}},
		// This is what the matrix in the specification of CSS's hue-rotate() gives.
		{drawable.HueRotation(90), color.NRGBA{R: 40, G: 148, B: 34, A: 128}},
		{drawable.ColorMatrix{{4: 1}, {3: 1}, {0: -1}, {4: 1}}, color.NRGBA{R: 255, G: 128, A: 255}},
		{drawable.PaletteSwap{{From: drawable.RGB(200, 100, 44)}}, orange},
		{drawable.PaletteSwap{{From: drawable.RGB(200, 100, 40), To: drawable.RGBA(0, 0, 255, 128)}, {From: drawable.RGB(200, 100, 40)}}, color.NRGBA{B: 255, A: 64}},
	} {
		r, img := newRig(t), filled(2, 1, orange)
		img.Set(1, 0, color.Transparent)
		r.ok(r.SetEffects(r.sprite(id{}, props{Image: r.image(img)}), c.effect))
		got := r.quickShot(looking(2, 1)).Pix
		want := append(render.Bytes([]render.Pixel{render.Premultiply(c.want)}), 0, 0, 0, 0)
		if !slices.EqualFunc(got, want, func(a, b uint8) bool { return max(a, b)-min(a, b) <= 1 }) {
			t.Errorf("%v gives %v, want %v", c.effect, got, want)
		}
	}
}

func someEffects() []effects {
	black := drawable.RGB(0, 0, 0)
	return []effects{
		{drawable.Blur{Sigma: 1.2}}, {drawable.Blur{Sigma: 2}}, {drawable.Blur{Sigma: 9}},
		{drawable.Shadow{OffsetX: 14, OffsetY: -9, Sigma: 4, Color: black}},
		{drawable.Outline{Width: 6}, drawable.Glow{Sigma: 3, Color: black}, drawable.Grey()},
	}
}

func TestEffectsDoNotDependOnWhereTheScreenEnds(t *testing.T) {
	for i, list := range someEffects() {
		for _, owner := range []string{"sprite", "large sprite", "group"} {
			r, random := newRig(t), rand.New(rand.NewPCG(uint64(i), 5))
			r.crowd(id{})
			small := r.image(punched(chart(23, 17, 90)))
			switch owner {
			case "sprite":
				for n := range 30 {
					p := props{Image: small, X: float64(random.IntN(300)), Y: float64(random.IntN(200)), Rotation: float64(n % 3 * 20)}
					r.ok(r.SetEffects(r.sprite(id{}, p), list...))
				}
			case "large sprite":
				r.ok(r.SetEffects(r.sprite(id{}, props{Image: r.image(punched(chart(600, 90, 9))), X: -433, Y: 31}), list...))
			case "group":
				group := r.group(id{}, props{X: 3}, drawable.Group{})
				for range 90 {
					r.sprite(group, props{Image: small, X: float64(random.IntN(300)), Y: float64(random.IntN(200))})
				}
				r.ok(r.SetEffects(group, list...))
			}
			whole := r.quickShot(looking(300, 200))
			for range 8 {
				part := image.Rect(0, 0, 50, 40).Add(image.Pt(random.IntN(250), random.IntN(160)))
				want := image.NewRGBA(image.Rectangle{Max: part.Size()})
				draw.Draw(want, want.Rect, whole, part.Min, draw.Src)
				got := r.quickShot(looking(50, 40, view{Center: drawable.At(float64(part.Min.X+25), float64(part.Min.Y+20))}))
				if !bytes.Equal(got.Pix, want.Pix) {
					t.Errorf("%v on a %s differs when the screen is %v", list, owner, part)
				}
			}
		}
	}
}

func damageOf(f *render.Frame) (screen image.Rectangle, passes int) {
	for _, p := range f.Passes[:len(f.Passes)-1] {
		passes += min(len(p.Damage), 1)
	}
	for _, d := range f.Screen().Damage {
		screen = screen.Union(d)
	}
	return screen, passes
}

func TestEffectsAreKeptAndDamageOnlyTheirReach(t *testing.T) {
	r, s := newRig(t), looking(800, 600)
	img := r.image(chart(10, 10, 9))
	group := r.group(id{}, props{}, drawable.Group{})
	r.shape(group, props{}, drawable.Rect{Width: 400, Height: 600})
	inside := r.sprite(group, props{Image: img, X: 200, Y: 300})
	r.ok(r.SetEffects(group, drawable.Blur{Sigma: 4}, drawable.Outline{Width: 2}))
	behind := r.sprite(id{}, props{Image: img, X: 600, Y: 100})
	pane := r.shape(id{}, props{X: 500, Opacity: times(0.5)}, drawable.Rect{Width: 300, Height: 300})
	r.ok(r.SetBackdrop(pane, drawable.Blur{Sigma: 4}))
	hero := r.sprite(id{}, props{Image: img, X: 600, Y: 500})
	r.ok(r.SetEffects(hero, drawable.Glow{Sigma: 4}))
	label := r.group(id{}, props{X: 500, Y: 400}, drawable.Group{})
	r.shape(label, props{Image: img}, drawable.Particles{List: make([]drawable.Particle, 2)})
	r.ok(r.SetEffects(label, drawable.Blur{Sigma: 4}))
	plain, over := r.sprite(id{}, props{Image: img, X: 700, Y: 500}), r.sprite(id{}, props{Image: img, X: 100, Y: 100})
	r.frame(s)

	step := func(d id) func() { return func() { r.edit(d, func(p *props) { p.X++ }) } }
	for _, c := range []struct {
		name     string
		change   func()
		around   image.Point
		reach    int
		repaints bool // a pass of some effect
	}{
		{"a sprite over a blurred group", step(over), image.Pt(100, 100), 1, false},
		{"a sprite with a glow", step(hero), image.Pt(600, 500), 17, false},
		{"a whole blurred group", step(label), image.Pt(500, 400), 17, false},
		{"a sprite in a blurred group", step(inside), image.Pt(200, 300), 36, true},
		{"a sprite behind a pane", step(behind), image.Pt(600, 100), 36, true},
		{"gaining an outline", func() { r.ok(r.SetEffects(plain, drawable.Outline{Width: 1})) }, image.Pt(700, 500), 1, true},
		{"losing it", func() { r.ok(r.SetEffects(plain)) }, image.Pt(700, 500), 1, false},
	} {
		c.change()
		got, passes := damageOf(r.frame(s))
		if most := image.Rect(0, 0, 10, 10).Add(c.around).Inset(-c.reach); got.Empty() || !got.In(most) || (passes > 0) != c.repaints {
			t.Errorf("%s damages %v and %d passes, want a part of %v", c.name, got, passes, most)
		}
		r.ok(r.SetEffects(hero, drawable.Glow{Sigma: 4}))
		r.rebuild(s, 1)
		if got, passes := damageOf(r.frame(s)); !got.Empty() || passes > 0 {
			t.Errorf("after %s, a still frame damages %v and %d passes", c.name, got, passes)
		}
	}
}

func TestSpritesThatLookAlikeShareTheirEffects(t *testing.T) {
	r, s := newRig(t), looking(200, 200)
	img := r.image(chart(10, 10, 9))
	for i := range 5000 {
		r.ok(r.SetEffects(r.sprite(id{}, props{Image: img, X: float64(i % 100 * 20), Y: float64(i / 100 * 20)}), drawable.Outline{Width: 1}))
	}
	if f := r.frame(s); len(f.Passes) != 2 || f.Drawn != 11*11 || r.Members() > 500 {
		t.Errorf("%d sprites are drawn with %d passes, and %d are looked at", f.Drawn, len(f.Passes), r.Members())
	}
	if used := r.Usage().Materials + len(r.Materials()); used != 0 {
		t.Errorf("the game sees %d materials of effects", used)
	}
}

// Were they new in each frame, a renderer would free all their surfaces and make others.
func TestTurningSpritesKeepThePassesOfTheirEffects(t *testing.T) {
	var shots [2][]byte
	for which, o := range []drawable.Options{{}, {Plain: true}} {
		r, renderer := rig{o.NewSystem(), t}, software.New()
		img, sprites := r.image(punched(chart(12, 9, 9))), []id{r.Acquire(), r.Acquire(), r.Acquire()}
		var releases uint64
		for frame := range 20 {
			for i, d := range sprites {
				// The last two sometimes share a look, and sometimes need no picture of the sprite.
				angle := [...]int{7 + frame, frame % 3 * 20, frame % 4 * 20}[i]
				r.ok(r.Set(d, props{Image: img, X: float64(20 + 30*i), Y: 20, Rotation: float64(angle), Hidden: i > 0 && frame < 8}))
				r.ok(r.SetEffects(d, drawable.Glow{Sigma: 3, Color: drawable.RGB(uint8(frame/2), 200, 0)}))
			}
			f := r.frame(looking(110, 50))
			if !o.Plain && frame > 0 && frame < 8 && f.Releases != releases {
				t.Errorf("frame %d released %d images", frame, f.Releases-releases)
			}
			releases = f.Releases
			shots[which] = append(shots[which], must(render.Screenshot(renderer, f)).Pix...)
		}
	}
	if !bytes.Equal(shots[0], shots[1]) {
		t.Error("the pictures differ from the plain system's")
	}
}

func TestOnlyEqualEffectsAreShared(t *testing.T) {
	r, other := newRig(t), drawable.RGB(1, 2, 3)
	img := r.image(chart(4, 4, 9))
	lists := []effects{
		{drawable.Blur{Sigma: 1}}, {drawable.Blur{Sigma: 1.1}}, {drawable.Glow{Sigma: 1}}, {drawable.Glow{Sigma: 1, Color: other}},
		{drawable.Shadow{OffsetX: 1}}, {drawable.Shadow{OffsetY: 1}}, {drawable.Outline{Width: 1}}, {drawable.Outline{Width: 1, Color: other}},
		{drawable.Outline{Width: 2}}, {drawable.Grey()}, {drawable.ColorMatrix{3: {4: 1}}}, {drawable.ColorMatrix{3: {4: 0.5}}},
		{drawable.PaletteSwap{{}, {}}}, {drawable.PaletteSwap{{}}, drawable.PaletteSwap{{}}}, {drawable.PaletteSwap{{To: other}}}, {drawable.PaletteSwap{{From: other}}},
	}
	for _, list := range append(lists, lists...) {
		r.ok(r.SetEffects(r.Add(id{}, props{Image: img}), list...))
	}
	f, results := r.frame(looking(9, 9)), map[uint32]bool{}
	for _, q := range f.Screen().Batches[0].Quads {
		results[f.Quads[q].Image] = true
	}
	if len(results) != len(lists) {
		t.Errorf("%d lists have %d results", len(lists), len(results))
	}
}

// A small sprite takes shorter ways than a group does.
func TestSpriteAndGroupRoundItGiveOnePicture(t *testing.T) {
	lists := append(someEffects(), effects{drawable.Outline{Width: 1.5}}, effects{drawable.Outline{Width: 1}}, effects{drawable.Grey(), drawable.Outline{Width: 2}}, effects{drawable.Blur{}})
	for _, list := range lists {
		for _, p := range []props{{}, {Flip: drawable.FlipX}, {Flip: drawable.FlipXY}, {Color: drawable.RGBA(9, 99, 200, 200)}} {
			for _, zoom := range []float64{1, 1.5, 3} {
				r, s := newRig(t), looking(120, 100, view{Zoom: times(zoom), Center: drawable.At(28, 24)})
				p.Image = r.part(r.image(punched(chart(40, 40, 200))), image.Rect(3, 5, 19, 21))
				// Half opacity makes both draw their results from one picture. The sprite's own corner is the group's.
				group := r.group(id{}, props{X: 20, Y: 16, Opacity: times(0.5)}, drawable.Group{Compose: drawable.ComposeNever})
				sprite := r.sprite(group, p)
				r.ok(r.SetEffects(sprite, list...))
				got := r.quickShot(s)
				r.ok(r.SetEffects(sprite))
				r.ok(r.SetEffects(group, list...))
				if !bytes.Equal(got.Pix, r.quickShot(s).Pix) {
					t.Errorf("%v with flip %d and colour %v differs at zoom %v", list, p.Flip, p.Color.NRGBA(), zoom)
				}
			}
		}
	}
}

// A large copy is read straight from its image, whose rim rounds a little differently.
func TestLargeSpriteAndGroupRoundItAgree(t *testing.T) {
	for _, list := range append(someEffects(), effects{drawable.Blur{Sigma: 3}}, effects{drawable.Shadow{OffsetX: 3}, drawable.Outline{Width: 1}}) {
		for _, size := range []image.Point{{521, 1}, {520, 9}, {2, 523}} {
			r, s := newRig(t), looking(size.X+40, size.Y+40)
			group := r.group(id{}, props{X: 21, Y: 20}, drawable.Group{})
			sprite := r.sprite(group, props{Image: r.part(r.image(chart(540, 540, 255)), image.Rectangle{Max: size}.Add(image.Pt(3, 4)))})
			r.ok(r.SetEffects(sprite, list...))
			got, passes := r.quickShot(s), len(r.frame(s).Passes)
			r.ok(r.SetEffects(sprite))
			r.ok(r.SetEffects(group, list...))
			if !slices.EqualFunc(got.Pix, r.quickShot(s).Pix, func(a, b uint8) bool { return max(a, b)-min(a, b) <= 2 }) {
				t.Errorf("%v differs on %v", list, size)
			}
			if blur, ok := list[0].(drawable.Blur); ok && blur.Sigma >= 2 && passes != len(r.frame(s).Passes)-1 {
				t.Errorf("%v on %v spares no pass", list, size)
			}
		}
	}
}

func TestSteadyEffectsAllocateNothing(t *testing.T) {
	r := newRig(t)
	s := looking(128, 96, view{Effects: effects{drawable.Grey()}, Backdrop: effects{drawable.Blur{Sigma: 3}}})
	img, group := r.image(chart(12, 12, 9)), r.group(id{}, props{}, drawable.Group{})
	sprites := []id{r.Acquire(), r.Acquire(), r.sprite(group, props{})}
	list := append(someEffects()[4], drawable.PaletteSwap{{}})
	r.ok(r.SetBackdrop(sprites[1], list...))
	cycle := func() {
		for x := range 4 {
			for _, d := range sprites {
				r.ok(r.Set(d, props{Image: img, X: float64(x), Rotation: float64(x)}))
			}
			r.ok(r.SetEffects(sprites[0], list[:3]...))
			r.ok(r.SetEffects(group, list...))
			r.frame(s)
		}
	}
	for range 8 {
		cycle()
	}
	if n := testing.AllocsPerRun(5, cycle); n != 0 {
		t.Errorf("%v allocations in four frames", n)
	}
}

func TestBadEffectsAreRefused(t *testing.T) {
	r := newRig(t)
	d, swaps := r.Acquire(), drawable.PaletteSwap{{}}
	r.ok(r.SetEffects(d, swaps, &drawable.Blur{Sigma: 1}))
	swaps[0].To = drawable.RGB(1, 2, 3)
	for _, bad := range []drawable.Effect{
		nil, (*drawable.Blur)(nil), drawable.Blur{Sigma: -1}, drawable.Glow{Sigma: math.NaN()}, drawable.Shadow{OffsetY: math.Inf(1)},
		drawable.Outline{Width: math.Inf(1)}, drawable.ColorMatrix{{1e300}}, drawable.PaletteSwap{{From: drawable.RGBA(0, 0, 0, 9)}},
	} {
		r.refuses(r.SetEffects(d, drawable.Grey(), bad), drawable.ErrInvalid, "effect 1")
		_, err := r.Frame(looking(4, 4, view{Backdrop: effects{bad}}))
		r.refuses(err, drawable.ErrInvalid, "view 0: effect 0")
	}
	r.refuses(r.SetBackdrop(d, slices.Repeat(effects{swaps}, drawable.MaxEffects+1)...), render.ErrLimit, "17 effects")
	tooMany := make(drawable.PaletteSwap, drawable.MaxSwaps+1)
	r.refuses(r.SetEffects(d, tooMany), render.ErrLimit, "257 colours")
	r.refuses(r.SetEffects(d, &tooMany), render.ErrLimit, "257 colours")
	if got, want := fmt.Sprint(r.Effects(d), r.Backdrop(d)), fmt.Sprint(effects{drawable.PaletteSwap{{}}, drawable.Blur{Sigma: 1}}, effects{}); got != want {
		t.Errorf("the drawable has %s, want %s", got, want)
	}
	r.ok(r.Release(d))
	r.refuses(r.SetEffects(d), drawable.ErrStale, "")
	if got := r.Effects(r.Acquire()); got != nil {
		t.Errorf("a new drawable has %v", got)
	}
}

func TestAbsurdEffectsStillGiveAFrame(t *testing.T) {
	for _, size := range []float64{1e-300, 3000, 1e300} {
		for _, scale := range []float64{0, 1e-200, 1, 1e200} {
			r := newRig(t)
			d := r.sprite(id{}, props{Image: r.image(chart(4, 4, 9)), ScaleX: times(scale)})
			list := effects{drawable.Shadow{OffsetX: -size, OffsetY: size, Sigma: size}, drawable.Outline{Width: size}}
			r.ok(r.SetEffects(d, list...))
			r.ok(r.SetBackdrop(d, list[0]))
			for _, p := range r.frame(looking(8, 8, view{Effects: list[:1]})).Passes {
				if p.Bounds.Dx() > 8+2*drawable.MaxMarginReach || p.Bounds.Dy() > 8+2*drawable.MaxMarginReach {
					t.Errorf("a size of %v at scale %v takes a pass of %v", size, scale, p.Bounds)
				}
			}
		}
	}
}

// One renderer follows the damage of a system with all its shortcuts, and a new one draws the plain system's frames.
func TestHistoriesWithEffectsEqualThePlainSystem(t *testing.T) {
	seeds, passes := uint64(12), 0
	if testing.Short() {
		seeds = 4
	}
	for seed := range seeds {
		random := rendertest.Random{Seed: seed, Effects: true, Shaders: seed%3 == 0, System: drawable.Options{Strained: seed%2 == 0}}
		tuned, renderer := random.New(), software.New()
		random.System = drawable.Options{Plain: true}
		plain := random.New()
		shoot := func(scene *rendertest.Scene, with render.Renderer) string {
			f, err := scene.Next()
			if err != nil {
				t.Fatal(err)
			}
			passes += len(f.Passes)
			shot, err := render.Screenshot(with, f)
			if err != nil {
				t.Fatal(err)
			}
			return fmt.Sprint(f.Drawn, " drawn in ", string(shot.Pix))
		}
		for frame := range 60 {
			if shoot(tuned, renderer) != shoot(plain, software.New()) {
				t.Errorf("seed %d differs at frame %d", seed, frame)
				break
			}
		}
	}
	if passes < int(seeds)*2*60*8 {
		t.Errorf("the scenes had only %d passes", passes)
	}
}
