package rendertest

import (
	"errors"
	"image/color"
	"math"
	"math/rand/v2"

	"github.com/multiplane2d/multiplane/drawable"
)

func orderChecks() []check {
	return []check{
		{"ZThenTieThenAcquisition", zThenTieThenAcquisition},
		{"TiesOutlastChurn", tiesOutlastChurn},
		{"LongListsOfTies", longListsOfTies},
		{"OverlapsAcrossImages", overlapsAcrossImages},
		{"NonFinitePropsCostOnlyThemselves", nonFiniteProps},
		{"StaleHandlesStayStale", staleHandlesStayStale},
		{"ManySprites", manySprites},
	}
}

func zThenTieThenAcquisition(s *subject) {
	st := s.stage(8, 8, black)
	all := rect(0, 0, 8, 8)
	first, second := st.block(top, all, red), st.block(top, all, blue)
	st.expect(filled(8, 8, blue))
	st.edit(first, func(p *drawable.Props) { p.Tie = 1 })
	st.expect(filled(8, 8, red))
	st.edit(second, func(p *drawable.Props) { p.Z = 1e-9 })
	st.expect(filled(8, 8, blue))
	st.edit(second, func(p *drawable.Props) { p.Z, p.Tie = math.Copysign(0, -1), 1 })
	st.expect(filled(8, 8, blue))
	st.edit(second, func(p *drawable.Props) { p.Z = -1 })
	st.expect(filled(8, 8, red))
}

func tiesOutlastChurn(s *subject) {
	st := s.stage(64, 32, black)
	props := func(c color.RGBA) drawable.Props {
		return drawable.Props{Image: st.image(filled(16, 16, c)), X: 8, Y: 8, Z: 5}
	}
	under, over, other := props(red), props(blue), props(white)
	other.X = 40
	first, second := st.sprite(top, under), st.sprite(top, over)
	random := rand.New(rand.NewPCG(1, 1))
	pushed := map[drawable.ID]drawable.Props{first: under, second: over}
	ids := []drawable.ID{first, second}
	for range scaled(200) {
		kept := ids[:0]
		for _, id := range ids {
			if id == first || id == second {
				kept = append(kept, id)
			} else {
				st.must(st.sys.Release(id))
				delete(pushed, id)
			}
		}
		for ids = kept; len(ids) < 52; {
			id := st.sys.Acquire()
			ids, pushed[id] = append(ids, id), other
		}
		random.Shuffle(len(ids), func(i, j int) { ids[i], ids[j] = ids[j], ids[i] })
		for _, id := range ids {
			st.set(id, pushed[id])
		}
		st.expect(st.blank().fill(rect(8, 8, 16, 16), blue).fill(rect(40, 8, 16, 16), white))
	}
	st.must(st.sys.Release(first))
	st.sprite(top, props(green))
	st.expect(st.blank().fill(rect(8, 8, 16, 16), green).fill(rect(40, 8, 16, 16), white))
}

func longListsOfTies(s *subject) {
	st := s.stage(250, 200, black)
	large, small, want := st.image(filled(8, 8, red)), st.image(filled(4, 4, green)), st.blank()
	for i := range 500 {
		x, y := i%25*10, i/25*10
		st.sprite(top, drawable.Props{Image: large, X: float64(x), Y: float64(y)})
		st.sprite(top, drawable.Props{Image: small, X: float64(x + 2), Y: float64(y + 2)})
		want.fill(rect(x, y, 8, 8), red).fill(rect(x+2, y+2, 4, 4), green)
	}
	st.expect(want)
}

// A renderer that joins the draws of one image must not carry one past an overlap.
func overlapsAcrossImages(s *subject) {
	// Large images stay off any shared atlas.
	st := s.stage(128, 16, black)
	cell := func(c color.RGBA) drawable.Image {
		return st.added(st.sys.SubImage(st.image(filled(2100, 16, c)), rect(0, 0, 16, 16)))
	}
	a, b, c := cell(white), cell(red), cell(green)
	for _, p := range []drawable.Props{{Image: a}, {Image: b, X: 40}, {Image: c, X: 48}, {Image: a, X: 100}, {Image: b, X: 108}} {
		st.sprite(top, p)
	}
	for pan := range 33 {
		st.look(drawable.View{Center: st.from(float64(pan), 0)})
		st.expect(st.blank().fill(rect(-pan, 0, 16, 16), white).fill(rect(40-pan, 0, 8, 16), red).
			fill(rect(48-pan, 0, 16, 16), green).fill(rect(100-pan, 0, 8, 16), white).fill(rect(108-pan, 0, 16, 16), red))
	}
}

func nonFiniteProps(s *subject) {
	st := s.stage(120, 8, black)
	spoil := map[int]func(*drawable.Props){
		10: func(p *drawable.Props) { p.Z = math.NaN() },
		30: func(p *drawable.Props) { p.X = math.NaN() },
		50: func(p *drawable.Props) { p.ScaleX = drawable.Times(math.Inf(1)) },
		70: func(p *drawable.Props) { p.Rotation = math.NaN() },
		90: func(p *drawable.Props) { p.Opacity = drawable.Times(math.NaN()) },
	}
	want := st.blank()
	var ids []drawable.ID
	for i := range 100 {
		p, id := drawable.Props{Image: st.image(filled(8, 8, numberedAt(i, 0))), X: float64(i), Z: float64(i)}, st.sys.Acquire()
		ids = append(ids, id)
		if spoil[i] == nil {
			st.set(id, p)
			want.fill(rect(i, 0, 8, 8), numberedAt(i, 0))
			continue
		}
		spoil[i](&p)
		if err := st.sys.Set(id, p); !errors.Is(err, drawable.ErrInvalid) {
			st.Fatalf("Set of sprite %d returned %v, want ErrInvalid", i, err)
		}
		st.faulty = append(st.faulty, id)
	}
	st.expect(want)
	for i := range spoil {
		st.expectHit(float64(i)+0.5, 4, ids[i-1])
	}
}

func staleHandlesStayStale(s *subject) {
	st := s.stage(16, 8, black)
	oldImage := st.image(filled(8, 8, red))
	holder, oldID := st.sprite(top, drawable.Props{Image: oldImage}), st.sprite(top, drawable.Props{Image: oldImage, X: 8})
	st.expect(filled(16, 8, red))
	st.faulty = []drawable.ID{holder}
	img, id, pixels := oldImage, oldID, filled(8, 8, blue)
	for i := range 70_000 {
		st.must(errors.Join(st.sys.ReleaseImage(img), st.sys.Release(id)))
		img = st.image(pixels.RGBA)
		id = st.sprite(top, drawable.Props{Image: img, X: 8})
		// Counters of 8, 15 or 16 bits would come round again here.
		if reuses := i + 1; reuses&(reuses-1) != 0 && reuses != 70_000 {
			continue
		}
		for _, err := range []error{st.sys.Set(oldID, drawable.Props{X: 3}), st.sys.Release(oldID), st.sys.ReleaseImage(oldImage)} {
			if !errors.Is(err, drawable.ErrStale) {
				st.Fatalf("after %d reuses an old handle gave %v, want ErrStale", i+1, err)
			}
		}
		st.faulty = []drawable.ID{holder, oldID} // The refused push is reported too.
		st.expect(st.blank().fill(rect(8, 0, 8, 8), blue))
	}
}

// The counts are those round which 16-bit vertex indices run out.
func manySprites(s *subject) {
	st := s.stage(300, 250, black)
	palette, want := st.image(numbered(3, 1)), st.blank()
	var dots [3]drawable.Image
	for i := range dots {
		dots[i] = st.added(st.sys.SubImage(palette, rect(i, 0, 1, 1)))
	}
	var ids []drawable.ID
	for _, count := range []int{16_383, 16_384, 16_385, 75_000} {
		for i := len(ids); i < count; i++ {
			ids = append(ids, st.sprite(top, drawable.Props{Image: dots[i%3], X: float64(i % 300), Y: float64(i / 300)}))
			want.SetRGBA(i%300, i/300, numberedAt(i%3, 0))
		}
		st.expect(want)
	}
	// Each odd sprite goes under the next, so that a split at any even count has an overlap across it.
	for i := 1; i < len(ids)-1; i += 2 {
		st.move(ids[i], float64((i+1)%300), float64((i+1)/300))
		want.SetRGBA(i%300, i/300, black)
	}
	st.expect(want)
}
