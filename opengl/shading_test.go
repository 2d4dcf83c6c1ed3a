//go:build cgo

package opengl_test

import (
	"testing"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/opengl"
	"github.com/multiplane2d/multiplane/render"
)

// count draws a frame, and returns the result of a query round it.
func (s *stage) count(what uint32) (count uint32) {
	query := generate(gl.GenQueries)
	gl.BeginQuery(what, query)
	s.drawLike(0)
	gl.EndQuery(what)
	gl.GetQueryObjectuiv(query, gl.QUERY_RESULT, &count)
	return count
}

func TestOnlyOutlinesAreShaded(t *testing.T) {
	const side = 600
	for name, c := range map[string]struct {
		shape drawable.Shape
		most  uint32
	}{
		"a diagonal":             {drawable.Line{X1: side, Y1: side}, side * side / 20},
		"the other way":          {drawable.Line{X0: side, Y1: side}, side * side / 20},
		"far off at either end":  {drawable.Line{X0: -1e5, Y0: -1e5, X1: 1e5, Y1: 1e5}, side * side / 20},
		"a triangle of the half": {drawable.Mesh{Vertices: []drawable.Vertex{{}, {X: side}, {Y: side}}}, side * side * 6 / 10},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t, opengl.Options{}, side, side)
			s.draw()
			check(t, s.SetShape(s.add(drawable.Props{}), c.shape))
			if got := s.count(gl.FRAGMENT_SHADER_INVOCATIONS_ARB); got < side || got > c.most {
				t.Errorf("%d pixels were shaded, want at most %d", got, c.most)
			}
		})
	}
}

func TestHiddenPixelsAreNotPainted(t *testing.T) {
	const side, count, spriteSide = 200, 1000, 50
	for _, angle := range []float64{0, 30} {
		s := newStage(t, opengl.Options{}, side, side)
		s.draw()
		disc := s.upload(s.disc(spriteSide))
		for range count {
			s.add(drawable.Props{Image: disc, X: s.rng.Float64() * side, Y: s.rng.Float64() * side, OriginX: 0.5, OriginY: 0.5, Rotation: angle})
		}
		// This counts the pixels of the cores too.
		if got, most := s.count(gl.SAMPLES_PASSED), count*spriteSide*spriteSide/3; int(got) > most {
			t.Errorf("at %v degrees %d pixels were painted, want at most %d", angle, got, most)
		}
	}
}

func TestNoBuiltInShaderIsCompiledAfterTheFirstFrame(t *testing.T) {
	s := newStage(t, opengl.Options{MaxTextureSide: 256}, 200, 150)
	s.draw()
	// Programs and shaders are numbered together, in the order in which they are made.
	mark := gl.CreateProgram()
	s.fadedGroups(3, 20)
	s.add(drawable.Props{Image: s.image(300, 300)}) // The atlas gains a layer.
	for i, id := range s.scatter(200, render.Normal, render.Add, render.Multiply, render.Overlay, render.Erase) {
		s.edit(id, func(p *drawable.Props) {
			p.Rotation, p.Tint.Amount = float64(i%2*i), uint8(i%3)
			if i%5 == 0 {
				p.Filter = drawable.Linear
			}
		})
		if i%7 == 0 {
			check(t, s.SetShape(id, strip(2)))
		}
	}
	s.draw()
	if next := gl.CreateProgram(); next != mark+1 {
		t.Errorf("%d programs and shaders were made", next-mark-1)
	}
}

// Outlines are worked out in floats, which must not cost a pixel however long and thin they are.
func TestLongThinShapesAreExact(t *testing.T) {
	for _, size := range [][2]int{{render.MaxOutputSide, 24}, {24, render.MaxOutputSide}, {1500, 1000}} {
		s := newStage(t, opengl.Options{}, size[0], size[1])
		img := s.image(31, 17)
		near := func(side int) float64 { return (1.4*s.rng.Float64() - 0.2) * float64(side) }
		for range 20 {
			x, y, toX, toY := near(size[0]), near(size[1]), near(size[0]), near(size[1])
			check(t, s.SetShape(s.add(drawable.Props{}), drawable.Line{X0: x, Y0: y, X1: toX, Y1: toY}))
			sliver := []drawable.Vertex{{X: x, Y: toY}, {X: x + near(90), Y: toY + near(90), U: 30}, {X: toX, Y: y, V: 16}}
			check(t, s.SetShape(s.add(drawable.Props{Image: img}), drawable.Mesh{Vertices: sliver}))
			s.add(drawable.Props{Image: img, X: x, Y: y, Rotation: near(360), ScaleX: drawable.Times(near(size[0]) / 31)})
		}
		s.drawLike(0)
	}
}
