package batch_test

import (
	"testing"
	"time"

	"github.com/multiplane2d/multiplane/drawable"
)

// BenchmarkCrowd reports the batcher's own share of a frame in which every sprite moves. It needs
// no context, so it also runs in WebAssembly, where loops cost several times as much.
func BenchmarkCrowd(b *testing.B) {
	const count, side = 10_000, 32
	for _, name := range []string{"moved", "sorted", "turned"} {
		b.Run(name, func(b *testing.B) {
			s := newStage(b, 1280, 720)
			s.add(drawable.Props{Image: s.image(1280, 720), Z: -1})
			images := []drawable.Image{s.image(side, side), s.image(side, side), s.image(side, side)}
			ids := make([]drawable.ID, count)
			for i := range ids {
				ids[i] = s.Acquire()
			}
			var spent time.Duration
			for b.Loop() {
				for i, id := range ids {
					p := s.somewhere(images[i%len(images)], side)
					p.Opacity = faded.Opacity
					switch name {
					case "sorted":
						p.Z = p.Y
					case "turned":
						p.Rotation = p.X
					}
					if err := s.Set(id, p); err != nil {
						b.Fatal(err)
					}
				}
				f, err := s.Frame(s.screen)
				s.must(err)
				start := time.Now()
				s.must(s.batcher.Draw(f))
				spent += time.Since(start)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(spent.Nanoseconds())/float64(b.N*count), "ns/sprite")
		})
	}
}
