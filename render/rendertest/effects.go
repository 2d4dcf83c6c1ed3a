package rendertest

import (
	"fmt"
	"image"
	"image/color"
	"math"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
)

func effectChecks(seeds int) []check {
	checks := []check{
		{"Blur", effectBlur},
		{"ShadowInOwnUnits", effectShadow},
		{"Outline", effectOutline},
		{"ColorsChainInOrder", effectColors},
		{"OpacityComesAfter", effectOpacity},
		{"AcrossTheScreenEdge", effectAcrossEdge},
		{"View", effectOnView},
		{"Backdrop", effectBackdrop},
	}
	// The reference renderer is slow at shaders, so these histories are fewer than the others.
	properties := []func(*subject, Random){equalsPlain, historyEqualsFresh, farWorldEqualsNear}
	for n := range min(seeds/2, len(properties)) {
		r := Random{Seed: uint64(10 * n), Width: 56, Height: 40, Effects: true, System: drawable.Options{Strained: n == 0}}
		checks = append(checks, check{fmt.Sprintf("Random/seed=%d", r.Seed), func(s *subject) {
			s.inexact()
			properties[n](s, r)
		}})
	}
	return checks
}

func (st *stage) affected(id drawable.ID, effects ...drawable.Effect) drawable.ID {
	st.must(st.sys.SetEffects(id, effects...))
	return id
}

// blurredBlock returns how much of a block lies under a Gaussian at the centre of a pixel, from 0 to 255.
func blurredBlock(block image.Rectangle, sigma float64, x, y int) uint8 {
	share := func(from, to, at int) float64 {
		below := func(edge int) float64 { return math.Erf((float64(edge-at) - 0.5) / sigma / math.Sqrt2) }
		return (below(to) - below(from)) / 2
	}
	return uint8(255*share(block.Min.X, block.Max.X, x)*share(block.Min.Y, block.Max.Y, y) + 0.5)
}

// blurRounding is how far a blurred block may be from the Gaussian. Finer detail may be 8 off.
const blurRounding = 4

func effectBlur(s *subject) {
	st, block := s.stage(64, 48, black), rect(21, 14, 23, 17)
	id := st.block(top, block, white)
	for _, sigma := range []float64{1.5, 2, 5, 9} {
		st.affected(id, drawable.Blur{Sigma: sigma})
		st.expectNear(st.blank().paint(rect(0, 0, 64, 48), func(x, y int) color.RGBA {
			level := blurredBlock(block, sigma, x, y)
			return color.RGBA{level, level, level, 255}
		}), blurRounding)
	}
	st.affected(id)
	st.expect(st.blank().fill(block, white))
}

func effectShadow(s *subject) {
	st := s.stage(40, 30, white)
	id := st.affected(st.block(top, rect(4, 3, 6, 4), red), drawable.Shadow{OffsetX: 2, OffsetY: 1, Color: drawable.RGB(0, 0, 255)})
	st.expect(st.blank().fill(rect(6, 4, 6, 4), blue).fill(rect(4, 3, 6, 4), red))
	st.edit(id, func(p *drawable.Props) { p.Flip = drawable.FlipX })
	st.expect(st.blank().fill(rect(6, 4, 6, 4), blue).fill(rect(4, 3, 6, 4), red))
	st.edit(id, func(p *drawable.Props) { p.X, p.Rotation, p.Scale = 20, 90, drawable.Times(3) })
	st.expect(st.blank().fill(rect(5, 9, 12, 18), blue).fill(rect(8, 3, 12, 18), red))
}

func effectOutline(s *subject) {
	st, block := s.stage(40, 30, black), rect(14, 12, 5, 3)
	// The colour is the rectangle's own, and does not reach the outline.
	id := st.shape(top, drawable.Props{X: 14, Y: 12, Color: drawable.RGB(255, 0, 0)}, drawable.Rect{Width: 5, Height: 3})
	for _, width := range []float64{1, 1.5, 3, 10} {
		st.affected(id, drawable.Outline{Width: width, Color: drawable.RGB(0, 255, 0)})
		st.expect(st.blank().paint(rect(0, 0, 40, 30), func(x, y int) color.RGBA {
			dx, dy := max(block.Min.X-x, x+1-block.Max.X, 0), max(block.Min.Y-y, y+1-block.Max.Y, 0)
			if float64(dx*dx+dy*dy) <= width*width {
				return green
			}
			return black
		}).fill(block, red))
	}
}

func effectColors(s *subject) {
	st := s.stage(12, 4, black)
	id := st.sprite(top, drawable.Props{Image: st.image(filled(8, 4, red).fill(rect(4, 0, 4, 4), blue))})
	rotate := drawable.ColorMatrix{{2: 1}, {0: 1}, {1: 1}, {3: 1}} // Red becomes green, green blue, and blue red.
	swap := drawable.PaletteSwap{{From: drawable.RGB(255, 0, 0), To: drawable.RGB(255, 0, 255)}}
	st.affected(id, rotate, swap)
	st.expect(st.blank().fill(rect(0, 0, 4, 4), green).fill(rect(4, 0, 4, 4), magenta))
	st.affected(id, swap, rotate)
	st.expect(st.blank().fill(rect(0, 0, 4, 4), color.RGBA{255, 255, 0, 255}).fill(rect(4, 0, 4, 4), red))
	st.affected(id, drawable.Grey())
	st.expect(st.blank().fill(rect(0, 0, 4, 4), color.RGBA{54, 54, 54, 255}).fill(rect(4, 0, 4, 4), color.RGBA{18, 18, 18, 255}))
}

func effectOpacity(s *subject) {
	st := s.stage(16, 8, black)
	group := st.group(top, drawable.Props{Opacity: drawable.Times(0.5)}, drawable.Group{Clip: drawable.ClipTo(0, 0, 6, 8)})
	st.block(group, rect(0, 0, 12, 8), red)
	st.affected(group, drawable.Shadow{OffsetX: 3, Color: drawable.RGB(0, 255, 0)})
	st.expect(st.blank().fill(rect(0, 0, 6, 8), color.RGBA{R: 128, A: 255}).fill(rect(6, 0, 3, 8), color.RGBA{G: 128, A: 255}))
}

func effectAcrossEdge(s *subject) {
	st := s.stage(20, 20, black)
	shadow := drawable.Shadow{OffsetX: 12, OffsetY: 12}
	st.affected(st.block(top, rect(-10, -9, 4, 4), red), shadow)
	group := st.affected(st.group(top, drawable.Props{}, drawable.Group{}), shadow)
	st.block(group, rect(-2, -12, 4, 3), red)
	st.expect(st.blank().fill(rect(2, 3, 4, 4), white).fill(rect(10, 0, 4, 3), white))
}

func effectOnView(s *subject) {
	st := s.stage(30, 10, blue)
	st.block(top, rect(-3, 1, 2, 2), red)
	shadow := drawable.Shadow{OffsetX: 4}
	st.look(drawable.View{Viewport: rect(10, 0, 20, 10), Center: drawable.At(5, 2.5), Zoom: drawable.Times(2), Effects: []drawable.Effect{shadow}})
	st.expect(st.blank().fill(rect(12, 2, 4, 4), white))
	st.screen.Views[0].Backdrop = []drawable.Effect{drawable.Grey()}
	st.expect(st.blank().fill(rect(10, 0, 20, 10), color.RGBA{18, 18, 18, 255}).fill(rect(12, 2, 4, 4), white))
}

func effectBackdrop(s *subject) {
	st, pane := s.stage(64, 32, black), rect(20, 0, 44, 20)
	// The stripe goes on past the top of the screen only as far as the backdrop is concerned.
	stripe := st.block(top, rect(14, 0, 12, 32), white)
	id := st.shape(top, drawable.Props{X: 20, Z: 1, Color: drawable.RGBA(0, 0, 0, 0)}, drawable.Rect{Width: 44, Height: 20})
	st.must(st.sys.SetBackdrop(id, drawable.Blur{Sigma: 3}))
	for _, left := range []int{14, 30} {
		st.move(stripe, float64(left), 0)
		st.expectNear(st.blank().fill(rect(left, 0, 12, 32), white).paint(pane, func(x, y int) color.RGBA {
			level := blurredBlock(rect(left, -100, 12, 200), 3, pane.Min.X+x, y)
			return color.RGBA{level, level, level, 255}
		}), blurRounding)
	}

	invert := drawable.ColorMatrix{{-1, 0, 0, 0, 1}, {0, -1, 0, 0, 1}, {0, 0, -1, 0, 1}, {3: 1}}
	st.must(st.sys.SetBackdrop(id, invert))
	st.set(id, drawable.Props{X: 20, Z: 1, Color: drawable.RGB(255, 0, 0), Blend: render.Multiply})
	st.expect(st.blank().fill(rect(30, 0, 12, 32), white).fill(pane, red).fill(rect(30, 0, 12, 20), black))
}
