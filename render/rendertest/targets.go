package rendertest

import (
	"image"
	"image/color"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
)

func targetChecks() []check {
	return []check{
		{"ChainsFollowTheirContents", chainsFollowTheirContents},
		{"StaysOpaque", targetStaysOpaque},
		{"MultiplyOnClear", multiplyOnClearTarget},
		{"ReleasedBeforeTheFrame", releasedBeforeTheFrame},
		{"DamageReachesThroughAScale", damageReachesThroughAScale},
		{"ChangesWhileUnused", targetChangesWhileUnused},
		{"FeedbackIsAFault", feedbackIsAFault},
		{"SnapshotOutlivesItsDrawables", snapshotOutlivesItsDrawables},
	}
}

func chainsFollowTheirContents(s *subject) {
	st := s.stage(40, 40, black)
	outer, outerLayer := st.target(20, 20, blue)
	inner, innerLayer := st.target(8, 8, green)
	dot := st.block(innerLayer, rect(0, 0, 2, 1), red)
	st.sprite(outerLayer, scaledBy(drawable.Props{Image: inner, X: 1, Y: 2}, 2))
	st.sprite(top, drawable.Props{Image: outer, X: 3})
	st.sprite(top, drawable.Props{Image: st.added(st.sys.SubImage(inner, rect(0, 0, 8, 6))), Y: 30, Flip: drawable.FlipY})
	for i := range 6 {
		st.move(dot, float64(i), float64(i))
		st.expect(st.blank().fill(rect(3, 0, 20, 20), blue).fill(rect(4, 2, 16, 16), green).fill(rect(4+2*i, 2+2*i, 4, 2), red).
			fill(rect(0, 30, 8, 6), green).fill(rect(i, 35-i, 2, 1), red))
	}
}

func (st *stage) expectSnapshot(target drawable.Image, want sketch, tolerance int) {
	st.Helper()
	st.must(st.sys.Snapshot(target, st.r))
	got, err := st.sys.Pixels(target)
	st.must(err)
	st.same(got, want.RGBA, within(tolerance), "the snapshot")
}

func targetStaysOpaque(s *subject) {
	st, want := s.stage(8, 8, green), filled(8, 8, color.RGBA{163, 152, 155, 255})
	target, layer := st.target(8, 8, color.RGBA{70, 49, 54, 255})
	st.block(layer, rect(0, 0, 8, 8), color.RGBA{128, 128, 128, 128})
	st.sprite(top, drawable.Props{Image: target})
	st.expect(want)
	st.expectSnapshot(target, want, s.inexact())
}

func multiplyOnClearTarget(s *subject) {
	st := s.stage(32, 16, green)
	target, layer := st.target(32, 16, transparent)
	st.multiplyOverHalf(layer)
	st.sprite(top, drawable.Props{Image: target})
	st.expect(filled(32, 16, red).fill(rect(0, 0, 16, 16), color.RGBA{128, 0, 0, 255}))
}

func releasedBeforeTheFrame(s *subject) {
	st := s.stage(100, 100, blue)
	target, layer := st.target(100, 100, transparent)
	st.must(st.sys.Release(st.block(layer, rect(10, 10, 10, 10), white)))
	st.sprite(top, drawable.Props{Image: target})
	st.expect(st.blank())
}

func damageReachesThroughAScale(s *subject) {
	st := s.stage(213, 160, black)
	target, layer := st.target(320, 240, blue)
	dot := st.block(layer, rect(0, 0, 10, 10), white)
	st.sprite(top, drawable.Props{Image: target, ScaleX: drawable.Times(213.0 / 320), ScaleY: drawable.Times(2.0 / 3), Filter: drawable.Linear})
	for i := range scaled(15) {
		st.move(dot, float64(180+i), float64(180+i))
		scene := filled(320, 240, blue).fill(rect(180+i, 180+i, 10, 10), white)
		st.expectNear(st.blank().paint(rect(0, 0, 213, 160), func(x, y int) color.RGBA {
			return bilinear(scene, (float64(x)+0.5)*320/213, (float64(y)+0.5)*1.5)
		}), 1)
	}
}

func targetChangesWhileUnused(s *subject) {
	st := s.stage(16, 16, black)
	target, layer := st.target(16, 16, blue)
	dot, id := st.block(layer, rect(0, 0, 2, 2), red), st.sprite(top, drawable.Props{Image: target})
	st.expect(filled(16, 16, blue).fill(rect(0, 0, 2, 2), red))
	st.set(id, drawable.Props{})
	st.move(dot, 5, 5)
	st.expect(st.blank())
	st.set(id, drawable.Props{Image: target})
	st.expect(filled(16, 16, blue).fill(rect(5, 5, 2, 2), red))

	screen, _ := st.sys.Target(target)
	screen.Width, screen.Background = 6, color.NRGBA(green)
	st.must(st.sys.SetTarget(target, screen))
	st.expect(st.blank().fill(rect(0, 0, 6, 16), green).fill(rect(5, 5, 1, 2), red))
	st.must(st.sys.ReplaceImage(target, numbered(6, 16)))
	st.expect(st.blank().paste(0, 0, numbered(6, 16)))
}

func feedbackIsAFault(s *subject) {
	st := s.stage(8, 8, black)
	target, layer := st.target(8, 8, blue)
	st.block(layer, rect(0, 0, 2, 2), red)
	st.faulty = []drawable.ID{st.sprite(layer, drawable.Props{Image: target, X: 3})}
	st.sprite(top, drawable.Props{Image: target})
	for range 2 {
		st.expect(filled(8, 8, blue).fill(rect(0, 0, 2, 2), red))
	}
}

func snapshotOutlivesItsDrawables(s *subject) {
	st := s.stage(16, 16, black)
	target, layer := st.target(12, 9, transparent)
	st.sprite(layer, drawable.Props{Image: st.image(numbered(8, 8)), X: 1})
	st.sprite(top, drawable.Props{Image: target, Y: 2})
	want := st.blank().paste(1, 2, numbered(8, 8))
	st.expect(want)
	st.expectSnapshot(target, filled(12, 9, transparent).paste(1, 0, numbered(8, 8)), 0)
	st.must(st.sys.Release(layer))
	st.expect(want)
}

// takeOver hands a scene from one renderer to a new one, as after a lost context.
func takeOver(t *testing.T, with func(*testing.T, check)) {
	var st *stage
	want := filled(32, 8, black).paste(0, 0, numbered(8, 8)).fill(rect(2, 2, 1, 1), red).fill(rect(8, 0, 8, 8), blue).fill(rect(9, 1, 2, 2), green).
		paint(rect(16, 0, 8, 8), func(x, y int) color.RGBA { return bilinear(numbered(2, 2), (float64(x)+0.5)/4, (float64(y)+0.5)/4) })
	for _, name := range []string{"First", "Second"} {
		with(t, check{name, func(s *subject) {
			if st == nil {
				st = s.stage(32, 8, black)
				edited := st.image(numbered(8, 8))
				target, layer := st.target(8, 8, blue)
				st.block(layer, rect(1, 1, 2, 2), green)
				st.sprite(top, drawable.Props{Image: edited})
				st.sprite(top, drawable.Props{Image: target, X: 8})
				st.sprite(top, scaledBy(drawable.Props{Image: st.image(numbered(2, 2)), X: 16, Filter: drawable.Linear}, 4))
				st.draw()
				st.must(st.sys.UpdateImage(edited, image.Pt(2, 2), filled(1, 1, red)))
			}
			st.subject = s
			st.expectNear(want, 1)
		}})
	}
}
