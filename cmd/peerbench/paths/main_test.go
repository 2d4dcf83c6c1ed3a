//go:build cgo && blend2d

package main

import "testing"

// Positions are rounded to a quarter of a pixel, and Blend2D flattens curves more coarsely.
func TestPicturesAgreeWithBlend2D(t *testing.T) {
	for _, w := range workloads() {
		s := newScene(w, 400, 1, 1)
		ours, peer := newMultiplane(), newBlend2D(s, 0)
		for range 5 {
			s.step()
			for _, c := range []contender{ours, peer} {
				if err := c.draw(s); err != nil {
					t.Fatal(err)
				}
			}
		}
		if apart, err := new(settings).compare(w, ours, peer); err != nil || apart > 0.4 {
			t.Errorf("%s: the pictures are %.2f levels apart: %v", w.name, apart, err)
		}
		ours.close()
		peer.close()
	}
}

func BenchmarkMultiplane(b *testing.B) {
	for _, w := range workloads() {
		b.Run(w.name, func(b *testing.B) {
			s, ours := newScene(w, 2000, 1, 1), newMultiplane()
			defer ours.close()
			b.ReportAllocs()
			for b.Loop() {
				s.step()
				if err := ours.draw(s); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
