package scene_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/engine/scene"
)

// crowd returns a scene in which each frame moves a hundredth of the drawables.
func crowd(drawables, frames int) string {
	var text strings.Builder
	list := func(n int, item func(i int)) {
		for i := range n {
			if i > 0 {
				text.WriteString(",\n")
			}
			item(i)
		}
	}
	text.WriteString(`{"size": [640, 360], "images": {"art": {"file": "art.png"}}, "drawables": [`)
	list(drawables, func(i int) {
		fmt.Fprintf(&text, `{"name": "s%d", "image": "art", "position": [%d.25, %d], "z": %d}`, i, i*7%640, i*13%360, i%100)
	})
	text.WriteString(`], "frames": [`)
	list(frames, func(frame int) {
		text.WriteString(`{"set": [`)
		list(drawables/100, func(i int) {
			fmt.Fprintf(&text, `{"name": "s%d", "position": [%d.5, %d]}`, (100*i+frame)%drawables, (i+frame)%640, i%360)
		})
		text.WriteString("]}")
	})
	return text.String() + "]}"
}

func benchmarkSizes(b *testing.B, run func(b *testing.B, path string, size int)) {
	for _, drawables := range []int{1000, 100_000} {
		b.Run(fmt.Sprint(drawables), func(b *testing.B) {
			text := crowd(drawables, 1000)
			b.ReportAllocs()
			run(b, writeScene(b, text), len(text))
		})
	}
}

func BenchmarkOpen(b *testing.B) {
	benchmarkSizes(b, func(b *testing.B, path string, size int) {
		b.SetBytes(int64(size))
		for b.Loop() {
			must(scene.Open(path))
		}
	})
}

func BenchmarkPlay(b *testing.B) {
	benchmarkSizes(b, func(b *testing.B, path string, _ int) {
		s := must(scene.Open(path))
		for b.Loop() {
			player := s.Play(drawable.NewSystem())
			for range s.Frames() {
				must(player.Step())
			}
		}
	})
}

func BenchmarkCapture(b *testing.B) {
	benchmarkSizes(b, func(b *testing.B, path string, _ int) {
		sys := drawable.NewSystem()
		_, screen := play(b, path, sys)
		for b.Loop() {
			check(scene.Capture(filepath.Join(filepath.Dir(path), "shot.json"), sys, screen))
		}
	})
}
