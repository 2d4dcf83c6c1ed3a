package drawable_test

import (
	"fmt"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/software"
)

// BenchmarkEffects draws a picture of 1280x720 that changes in every frame, through one effect.
func BenchmarkEffects(b *testing.B) {
	for _, effect := range []drawable.Effect{
		drawable.Blur{}, drawable.Blur{Sigma: 1}, drawable.Blur{Sigma: 2}, drawable.Blur{Sigma: 8}, drawable.Blur{Sigma: 32},
		drawable.Shadow{OffsetX: 4, OffsetY: 4, Sigma: 3}, drawable.Outline{Width: 1}, drawable.Outline{Width: 8}, drawable.Grey(),
	} {
		b.Run(fmt.Sprintf("%.26s", fmt.Sprintf("%T%v", effect, effect)[len("drawable."):]), func(b *testing.B) {
			r, s, renderer := newRig(b), screen{Width: 1280, Height: 720, Background: blue}, software.New()
			pictures := [2]drawable.Image{r.image(punched(chart(1280, 720, 0))), r.image(punched(chart(1280, 720, 200)))}
			sprite := r.Acquire()
			r.ok(r.SetEffects(sprite, effect))
			for i := 0; b.Loop(); i++ {
				r.ok(r.Set(sprite, props{Image: pictures[i%2]}))
				_, err := renderer.Draw(r.frame(s))
				r.ok(err)
			}
		})
	}
}

// BenchmarkOutlinedSprites builds and draws frames in which 500 sprites of 20 images move.
func BenchmarkOutlinedSprites(b *testing.B) {
	r, s, renderer := newRig(b), screen{Width: 1280, Height: 720, Background: blue}, software.New()
	var pictures [20]drawable.Image
	for i := range pictures {
		pictures[i] = r.image(punched(chart(32, 32, uint8(i))))
	}
	var sprites [500]id
	for i := range sprites {
		sprites[i] = r.Acquire()
		r.ok(r.SetEffects(sprites[i], drawable.Outline{Width: 1}))
	}
	for frame := 0; b.Loop(); frame++ {
		for i, sprite := range sprites {
			r.ok(r.Set(sprite, props{Image: pictures[i%len(pictures)], X: float64((i*97 + frame) % 1250), Y: float64(i * 53 % 690)}))
		}
		_, err := renderer.Draw(r.frame(s))
		r.ok(err)
	}
}

// BenchmarkChangingEffects builds and draws frames in which each of 1,000 sprites turns, and has a new glow.
func BenchmarkChangingEffects(b *testing.B) {
	r, s, renderer := newRig(b), looking(1280, 720), software.New()
	sprites, all := scatter(r, 1000, 0, 1280, 720)
	frame := 0
	step := func() {
		frame++
		for i, sprite := range sprites {
			all[i].Rotation = float64(i + frame)
			r.ok(r.Set(sprite, all[i]))
			r.ok(r.SetEffects(sprite, drawable.Glow{Sigma: 3, Color: drawable.RGB(uint8(i), uint8(frame), 0)}))
		}
		must(renderer.Draw(r.frame(s)))
	}
	for range 10 {
		step()
	}
	b.ReportAllocs()
	for b.Loop() {
		step()
	}
}
