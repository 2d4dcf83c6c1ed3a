package scene_test

import (
	"math/rand/v2"
	"testing"

	d "github.com/multiplane2d/multiplane/drawable"
)

func TestMovingPathsTakeOpenGLOneCallAndNoImage(t *testing.T) {
	r, done := newOpenGL(t)
	defer done()
	const count = 2000
	// A path's quad and its place in the list take less than this, and its image at least 1,024 bytes.
	const bytesForEachPath = 64
	sys, random := d.NewSystem(), rand.New(rand.NewPCG(1, 1))
	var ids []d.ID
	for i := range count {
		ids = append(ids, sys.Acquire())
		check(sys.SetShape(ids[i], d.Path{Contours: d.Circle(0, 0, 8+float64(i)/count), Fill: d.RGB(uint8(i), 99, 99)}))
	}
	for frame := range 12 {
		for _, id := range ids {
			check(sys.Move(id, 320*random.Float64(), 200*random.Float64(), 0))
		}
		stats := must(r.Draw(must(sys.Frame(d.Screen{Width: 320, Height: 200}))))
		if frame >= 9 && (stats.DrawCalls != 1 || stats.UploadBytes > count*bytesForEachPath) {
			t.Errorf("frame %d takes %+v", frame, stats)
		}
	}
}
