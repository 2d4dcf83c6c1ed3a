package kernel

import (
	"bytes"
	"fmt"
	"image"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/multiplane2d/multiplane/render"
)

// The window that test jobs work in, in runs and rows.
const testColumns, testRows = 5, 36

func randomPixel(rng *rand.Rand) render.Pixel {
	channel := func(limit uint32) uint32 {
		return [...]uint32{0, limit, rng.Uint32N(limit + 1), rng.Uint32N(limit + 1)}[rng.IntN(4)]
	}
	a := channel(255)
	return render.Pack(channel(a), channel(a), channel(a), a)
}

// randomPixels has stretches that are clear or opaque, as sprites do.
func randomPixels(rng *rand.Rand, pix []render.Pixel) []render.Pixel {
	for i := 0; i < len(pix); {
		kind := rng.IntN(4)
		for end := min(i+1+rng.IntN(40), len(pix)); i < end; i++ {
			pix[i] = [...]render.Pixel{0, render.Pixel(rng.Uint32()) | 0xff000000, randomPixel(rng), randomPixel(rng)}[kind]
		}
	}
	return pix
}

func randomMask(rng *rand.Rand) uint32 {
	from := rng.IntN(Width)
	return [...]uint32{0xffff, 1 + rng.Uint32N(0xffff), spanMask(from, from+1+rng.IntN(Width), 0)}[rng.IntN(3)]
}

// bench is a random job and the memory round it.
type bench struct {
	*rand.Rand
	Job
	fence *fence
}

func newBackdrop() []render.Pixel {
	return randomPixels(rand.New(rand.NewPCG(1, 1)), make([]render.Pixel, 2*(testColumns+1)*Width*testRows))
}

func newBench(f *fence, backdrop []render.Pixel, seed int) *bench {
	b := &bench{Rand: rand.New(rand.NewPCG(uint64(seed), 0)), fence: f}
	b.DstStride, b.Color = (testColumns+1)*Width, randomPixel(b.Rand)
	b.Dst = backdrop[b.IntN(len(backdrop)/2):][:b.DstStride*testRows]
	b.X, b.Y = b.IntN(testColumns*Width), b.IntN(testRows)
	b.W, b.H = 1+b.IntN(testColumns*Width-b.X), 1+b.IntN(testRows-b.Y)
	b.RunAt, b.PackedAt = b.IntN(3), Width*b.IntN(3)
	b.Runs = make([]Run, testColumns*testRows+2*Width)
	return b
}

// image gives the job a source that touches unreadable memory at one end or the other.
func (b *bench) image(w, h int) {
	b.SrcStride = w + b.IntN(2)*b.IntN(9)
	b.Src = randomPixels(b.Rand, b.fence.pixels(b.SrcStride*(h-1)+w, b.IntN(2) == 0))
}

// runsOverRect lists random parts of the rectangle, with a source that is just as large.
func (b *bench) runsOverRect() {
	b.H = min(b.H, 4)
	b.image(b.W, b.H)
	b.SrcAt = -b.Y*b.SrcStride - b.X
	for y := b.Y; y < b.Y+b.H; y++ {
		for column := b.X / Width; column*Width < b.X+b.W; column++ {
			inside := spanMask(b.X, b.X+b.W, column)
			if mask := inside & randomMask(b.Rand); mask != 0 {
				inside = mask
			}
			b.Runs[b.RunAt+b.Count] = Run(y<<24|column<<16) | Run(inside)
			b.Count++
		}
	}
	b.Packed = randomPixels(b.Rand, make([]render.Pixel, b.PackedAt+(b.Count+1)*Width))
}

func (b *bench) openPixels() {
	b.OpenStride, b.Closing = testRows+Width, 0xffff*b.Uint32N(2)
	b.Open = make([]uint32, testColumns*b.OpenStride)
	for column := range testColumns {
		b.Inside = append(b.Inside, spanMask(b.X, b.X+b.W, column))
	}
	for i := range b.Open {
		b.Open[i] = randomMask(b.Rand) * min(b.Uint32N(4), 1)
	}
}

func (b *bench) plane(unit int32) render.Plane {
	if b.IntN(4) == 0 { // wraps many times over
		return render.Plane{Origin: int32(b.Uint32()), StepX: int32(b.Uint32()), StepY: int32(b.Uint32())}
	}
	return render.Plane{Origin: (b.Int32N(60) - 20) * unit, StepX: b.Int32N(2*unit) - unit, StepY: b.Int32N(2*unit) - unit}
}

func (b *bench) mapped(w int) {
	b.runsOverRect()
	h := 1 + b.IntN(20)
	b.image(w, h)
	b.SrcAt, b.LastX, b.LastY, b.Shift = 0, int32(w-1), int32(h-1), 9+b.Uint32N(14)
	b.U, b.V = b.plane(1<<b.Shift), b.plane(1<<b.Shift)
}

func (b *bench) mappedAlongRows(narrowest int, texelsPerPixel int32) {
	b.mapped(narrowest + b.IntN(50))
	one := int32(1) << b.Shift
	most := texelsPerPixel * one
	b.V.StepX = 0
	b.U = render.Plane{Origin: b.Int32N(120*one) - 50*one, StepX: [...]int32{most, -most, b.Int32N(2*most) - most}[b.IntN(3)], StepY: b.Int32N(one)}
}

// mappedUpright often lists its runs down the columns, as scans do, and steps through
// the rows so that a run shares both, one or none of them with the run above.
func (b *bench) mappedUpright(texelsPerPixel int32) {
	b.mappedAlongRows(2, texelsPerPixel)
	b.U.StepY = 0
	if b.IntN(4) > 0 {
		slices.SortStableFunc(b.runs(), func(r, s Run) int { return r.x() - s.x() })
	}
	if b.IntN(4) > 0 {
		one := int32(1) << b.Shift
		b.V.StepY = [...]int32{one / 2, one, 2 * one, -one, b.Int32N(2 * one)}[b.IntN(5)]
		b.V.Origin = b.Int32N((b.LastY+3)*one) - 2*one - int32(b.Y)*b.V.StepY
	}
}

func (b *bench) edges() {
	for i := range b.Edges {
		size := int32(1) << b.IntN(23)
		sides := [...][2]int32{{Binds, Free}, {Free, Binds}, {Free, Free}}[b.IntN(3)]
		b.Edges[i] = Edge{b.Int32N(120*size) - 20*size, b.Int32N(2*size) - size, 1 + b.Int32N(size)>>b.IntN(2), sides[0], sides[1]}
	}
}

// suit makes pixels what an op needs them to be.
func suit(pix []render.Pixel, op Op) {
	for i, p := range pix {
		if op == Copy || op == Cutout && p != 0 {
			pix[i] = p | 0xff000000
		}
	}
}

// sprites lists parts of one image, in and round a window. Some after the first are not listed.
func (b *bench) sprites() {
	w, h, kind := 1+b.IntN(MaxSpriteWidth), 1+b.IntN(testRows), Op(b.IntN(int(Cutout)+1))
	b.image(w, h)
	suit(b.Src, kind)
	words := PlaneWords(w, h)
	planes := &Planes{Visible: make([]uint32, words), Solid: make([]uint32, words), Stride: h}
	planes.Fill(portable(), &Job{Src: b.Src, SrcStride: b.SrcStride, W: w, Runs: b.Runs}, 0, h)
	b.Origin, b.Top = Width*b.IntN(3), b.IntN(20)
	b.Left, b.Bottom = b.Origin+b.IntN(Width), b.Top+1+b.IntN(testRows)
	b.Right = b.Origin + Width + b.IntN((testColumns-1)*Width+1)
	b.Sprites = nil
	for i := range 1 + b.IntN(6) {
		x, y, left, top := b.IntN(w)*b.IntN(2), b.IntN(h)*b.IntN(2), b.IntN(b.Right+4), b.IntN(b.Bottom+4)
		t := &Texels{Pix: b.Src, Stride: uint32(b.SrcStride), X: uint32(x), Y: uint32(y), PlaneY: uint32(y), Planes: planes, Listed: 1, Op: Add}
		if b.IntN(3) > 0 && kind != Add {
			t.Op, t.Covering, t.Closing = kind, ^uint32(0), 0xffff
		}
		if t.Op == Copy {
			t.Planes, t.PlaneY = FullPlanes(), 0
		}
		if i > 0 && b.IntN(12) == 0 {
			t.Listed = 0
		}
		b.Sprites = append(b.Sprites, Sprite{render.BoxOf(image.Rect(left, top, left+w-x, top+h-y)), t})
	}
}

// scanAndPaint is needed because each set's notes are its own.
func scanAndPaint(s *Set) Kernel {
	return func(j *Job) {
		s.ScanSprites(j)
		if j.Count > 0 {
			s.PaintSprites(j)
		}
	}
}

func (b *bench) spritesToScan() {
	b.sprites()
	b.Notes = make([]Note, len(b.Sprites))
	b.openPixels()
	room := b.RunAt + SpriteRuns + []int{0, 5000}[min(b.IntN(4), 1)]
	b.SpriteAt, b.Runs, b.Owners = len(b.Sprites), make([]Run, room), make([]uint32, room)
}

// outcome is all that a kernel may change, less what is left unspecified.
type outcome struct {
	Dst, Packed []render.Pixel
	Open        []uint32
	Runs        []Run
	Owned       []uint64 // each run with its owner
	SpriteAt    int
}

func runKernel(k Kernel, j Job, sorted bool) outcome {
	j.Dst, j.Packed, j.Open, j.Runs = slices.Clone(j.Dst), slices.Clone(j.Packed), slices.Clone(j.Open), slices.Clone(j.Runs)
	j.Owners = slices.Clone(j.Owners)
	given := j.Count
	k(&j)
	if j.Packed != nil {
		for i := range given {
			for x := range Width {
				if i >= j.Count || j.runs()[i].mask()>>x&1 == 0 {
					j.packed(i)[x] = 0
				}
			}
		}
	}
	var owned []uint64
	for i := j.RunAt; j.Owners != nil && i < j.RunAt+j.Count; i++ {
		owned = append(owned, uint64(j.Owners[i])<<32|uint64(j.Runs[i]))
	}
	slices.Sort(owned)
	if sorted {
		slices.Sort(j.runs())
	}
	return outcome{j.Dst, j.Packed, j.Open, j.Runs[:j.RunAt+j.Count], owned, j.SpriteAt}
}

type kernelCase struct {
	name   string
	of     func(*Set) Kernel
	setUp  func(b *bench, seed int)
	isScan bool
}

func kernelCases() []kernelCase {
	// Seeds step through every width up to three runs at every alignment.
	rect := func(b *bench, seed int) {
		b.X, b.W, b.H = seed%Width, 1+seed/Width%(3*Width+1), min(b.H, 3)
		if seed >= Width*(3*Width+1) { // wide ones have another loop
			b.X, b.W = b.X/2, b.DstStride-Width+b.IntN(Width/2)
		}
		b.image(b.W, b.H)
	}
	runs := func(b *bench, _ int) { b.runsOverRect() }
	scan := func(b *bench, _ int) { b.openPixels() }
	cases := []kernelCase{
		{"OverSparse", func(s *Set) Kernel { return s.OverSparse }, rect, false},
		{"CutoutRect", func(s *Set) Kernel { return s.CutoutRect }, func(b *bench, seed int) { rect(b, seed); suit(b.Src, Cutout) }, false},
		{"DrawSprites", func(s *Set) Kernel { return s.DrawSprites }, func(b *bench, _ int) { b.sprites() }, false},
		{"ScanSprites", func(s *Set) Kernel { return s.ScanSprites }, func(b *bench, _ int) { b.spritesToScan() }, true},
		{"PaintSprites", scanAndPaint, func(b *bench, _ int) { b.spritesToScan() }, true},
		{"ScanRect", func(s *Set) Kernel { return s.ScanRect }, scan, true},
		{"ScanSpans", func(s *Set) Kernel { return s.ScanSpans }, func(b *bench, _ int) {
			b.openPixels()
			b.edges()
			for range b.H + Width {
				b.Starts, b.Ends = append(b.Starts, int32(b.X+b.IntN(b.W+1))), append(b.Ends, int32(b.IntN(b.X+b.W+1)))
			}
		}, true},
		{"ScanEdges", func(s *Set) Kernel { return s.ScanEdges }, func(b *bench, _ int) { b.openPixels(); b.edges() }, true},
		{"ScanPlanes", func(s *Set) Kernel { return s.ScanPlanes }, func(b *bench, _ int) {
			b.openPixels()
			b.PlaneAt, b.PlaneStride, b.PlaneShift = b.IntN(9), b.H+b.IntN(9), b.Uint32N(Width)
			for range (testColumns + 1) * (b.PlaneStride + Width) {
				b.Visible, b.Solid = append(b.Visible, b.Uint32()), append(b.Solid, b.Uint32())
			}
		}, true},
		{"AnyOpen", func(s *Set) Kernel { return s.AnyOpen }, func(b *bench, _ int) {
			b.openPixels()
			clear(b.Open)
			for range 4 {
				b.Open[b.IntN(len(b.Open))] = 1 << b.IntN(Width)
			}
		}, false},
		{"Close", func(s *Set) Kernel { return s.Close }, func(b *bench, _ int) { b.runsOverRect(); b.openPixels() }, false},
		{"Classify", func(s *Set) Kernel { return s.Classify }, runs, false},
		{"Fetch", func(s *Set) Kernel { return s.Fetch }, runs, false},
		{"Nearest", func(s *Set) Kernel { return s.Nearest }, func(b *bench, _ int) { b.mapped(1 + b.IntN(40)) }, false},
		{"Linear", func(s *Set) Kernel { return s.Linear }, func(b *bench, _ int) { b.mapped(2 + b.IntN(40)) }, false},
		{"LinearColumn", func(s *Set) Kernel { return s.LinearColumn }, func(b *bench, _ int) { b.mapped(1) }, false},
		{"Multiply", func(s *Set) Kernel { return s.Multiply }, runs, false},
		{"Recolor", func(s *Set) Kernel { return s.Recolor }, func(b *bench, _ int) {
			b.runsOverRect()
			b.Toward, b.Dim, b.LevelByAlpha = render.Pixel(b.Uint32())|0xff000000, b.Uint32N(256)*b.Uint32N(2), -b.Uint32N(2)
			b.Weight = min(b.Uint32N(300), 256)
		}, false},
		{"Shade", func(s *Set) Kernel { return s.Shade }, func(b *bench, _ int) {
			b.runsOverRect()
			for i := range b.Shade {
				b.Shade[i] = b.plane(4 << 16)
			}
		}, false},
		{"Shrink", func(s *Set) Kernel { return s.Shrink }, func(b *bench, seed int) {
			b.image(50, 1)
			b.W, b.Order = 1+seed%(3*Width+1), 0x03000102
			for range b.W + Width {
				b.Columns = append(b.Columns, b.Int32N(50))
			}
		}, false},
		{"Enlarge", func(s *Set) Kernel { return s.Enlarge }, func(b *bench, seed int) {
			b.W, b.Order, b.Columns = 1+seed%(3*Width+1), 0x03020100, []int32{0}
			for i := range b.W + Width {
				b.Columns = append(b.Columns, b.Columns[i]+b.Int32N(2))
			}
			b.image(int(b.Columns[b.W-1])+Width, 1)
		}, false},
	}
	for i := range int32(2) {
		cases = append(cases,
			kernelCase{fmt.Sprint("NearestRows/", i), func(s *Set) Kernel { return s.NearestRows[i] }, func(b *bench, _ int) { b.mappedAlongRows(1, i+1) }, false},
			kernelCase{fmt.Sprint("LinearRows/", i), func(s *Set) Kernel { return s.LinearRows[i] }, func(b *bench, _ int) { b.mappedUpright(i + 1) }, false})
	}
	for source := range sourceCount {
		for op := range opCount {
			name := fmt.Sprintf("%s/%v", [...]string{"image", "colored", "flat"}[source], op.Mode())
			cases = append(cases,
				kernelCase{"Rects/" + name, func(s *Set) Kernel { return s.Rects[source][op] }, rect, false},
				kernelCase{"Runs/" + name, func(s *Set) Kernel { return s.Runs[source][op] }, runs, false})
		}
	}
	for mode := range render.Blend(render.BlendCount) {
		cases = append(cases, kernelCase{"Blends/" + mode.String(), func(s *Set) Kernel { return s.Blends[mode] }, runs, false})
	}
	return cases
}

// The whole of each buffer is compared, so the pixels round a job guard against
// stray writes, and the fence round the source faults on a stray read.
func TestKernelsEqualTheirTwins(t *testing.T) {
	if len(vectorSets()) == 0 {
		t.Skip("no vector kernels in this build")
	}
	f, backdrop, twins, sets := newFence(t), newBackdrop(), portable(), vectorSets()
	for _, c := range kernelCases() {
		t.Run(c.name, func(t *testing.T) {
			seeds := Width * (3*Width + 8)
			if testing.Short() && !strings.HasPrefix(c.name, "Rects") {
				seeds /= 8
			}
			for seed := range seeds {
				b := newBench(f, backdrop, seed)
				c.setUp(b, seed)
				want := runKernel(c.of(twins), b.Job, c.isScan)
				for _, set := range sets {
					got := runKernel(c.of(set), b.Job, c.isScan)
					if !bytes.Equal(render.Bytes(got.Dst), render.Bytes(want.Dst)) || !slices.Equal(got.Packed, want.Packed) ||
						!slices.Equal(got.Open, want.Open) || !slices.Equal(got.Runs, want.Runs) ||
						!slices.Equal(got.Owned, want.Owned) || got.SpriteAt != want.SpriteAt {
						t.Fatalf("%s differs from Go with seed %d", set.Name, seed)
					}
				}
			}
		})
	}
}

func TestEveryKernelHasACase(t *testing.T) {
	var count func(v reflect.Value) int
	count = func(v reflect.Value) (n int) {
		switch v.Kind() {
		case reflect.Func:
			if v.IsNil() {
				t.Error("a kernel is missing")
			}
			return 1
		case reflect.Array:
			for i := range v.Len() {
				n += count(v.Index(i))
			}
		case reflect.Struct:
			for i := range v.NumField() {
				n += count(v.Field(i))
			}
		}
		return n
	}
	for _, set := range Sets() {
		if kernels, cases := count(reflect.ValueOf(*set)), len(kernelCases()); kernels != cases {
			t.Errorf("%s has %d kernels, and there are %d cases", set.Name, kernels, cases)
		}
	}
}

// Rounding differences hide in single pairs of values, which random pixels would miss.
func TestBlendsOnEveryPairOfChannels(t *testing.T) {
	alphas := [][2]uint32{{255, 255}, {128, 255}, {255, 77}, {200, 31}}
	step := uint32(1)
	if testing.Short() {
		step = 15
	}
	for _, set := range Sets() {
		for mode := range render.Blend(render.BlendCount) {
			j := Job{Dst: make([]render.Pixel, 256), Packed: make([]render.Pixel, 256), Count: 256 / Width}
			for column := range Run(j.Count) {
				j.Runs = append(j.Runs, column<<16|0xffff)
			}
			check := func(s render.Pixel, below func(i uint32) render.Pixel) {
				for i := range uint32(256) {
					j.Packed[i], j.Dst[i] = s, below(i)
				}
				set.Blends[mode](&j)
				for i, got := range j.Dst {
					if d := below(uint32(i)); got != Blend(mode, s, d) {
						t.Fatalf("%s: %v of %08x on %08x is %08x, want %08x", set.Name, mode, s, d, got, Blend(mode, s, d))
					}
				}
			}
			for c := uint32(0); c < 256; c += step {
				check(render.Pack(c, c/2, 0, c), func(i uint32) render.Pixel { return render.Pack(i, i/3, i/2, i) })
				for _, a := range alphas {
					check(render.Pack(min(c, a[0]), 0, a[0], a[0]), func(i uint32) render.Pixel { return render.Pack(min(i, a[1]), min(i, a[1]), min(i, a[1]), a[1]) })
				}
			}
		}
	}
}

// BenchmarkPortableBlends times each mode beside its definition, in nanoseconds a pixel.
func BenchmarkPortableBlends(b *testing.B) {
	rng := rand.New(rand.NewPCG(1, 1))
	src, below := randomPixels(rng, make([]render.Pixel, 4096)), randomPixels(rng, make([]render.Pixel, 4096))
	dst := make([]render.Pixel, len(src))
	run := func(name string, blend func()) {
		b.Run(name, func(b *testing.B) {
			for range (b.N + len(dst) - 1) / len(dst) {
				copy(dst, below)
				blend()
			}
		})
	}
	for mode := range render.Blend(render.BlendCount) {
		run(mode.String()+"/row", func() { blendPixels(mode, dst, src) })
		run(mode.String()+"/definition", func() {
			for i, s := range src {
				dst[i] = Blend(mode, s, dst[i])
			}
		})
	}
}
