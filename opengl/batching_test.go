//go:build cgo || js

package opengl_test

import (
	"image"
	"image/color"
	"runtime"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/opengl"
	"github.com/multiplane2d/multiplane/render"
)

func TestModesShareACall(t *testing.T) {
	for name, modes := range map[string][]render.Blend{
		"bunnies": {render.Normal},
		"mixed":   {render.Normal, render.Add},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t, opengl.Options{KeepOrder: true}, 1280, 720)
			s.add(drawable.Props{Image: s.image(1280, 720)})
			s.scatter(10_000, modes...)
			if stats := s.draw(); stats.DrawCalls != 1 {
				t.Errorf("%+v, want 1 draw call", stats)
			}
		})
	}
}

func TestOnlyChangesAreSent(t *testing.T) {
	s := newStage(t, opengl.Options{}, 1280, 720)
	ids := s.scatter(10_000, render.Normal)
	s.draw()
	if still := s.draw(); still.Stats != (render.Stats{}) {
		t.Errorf("a still frame took %+v", still.Stats)
	}

	moveEvery := func(n int) opengl.Stats {
		for i := 0; i < len(ids); i += n {
			s.edit(ids[i], nudge)
		}
		return s.drawLike(0)
	}
	all := moveEvery(1)
	if all.Uploads.Order != 0 || all.Uploads.Images != 0 {
		t.Errorf("moving every sprite sent %+v", all.Uploads)
	}
	for _, every := range []int{100, 400, 100, 5000} {
		few := moveEvery(every)
		// In a browser each write is a call of JavaScript, so there it is those that are kept few.
		wasteful := few.UploadBytes*20 > all.UploadBytes
		if runtime.GOOS == "js" {
			wasteful = few.Writes > 16
		}
		if wasteful || few.DrawCalls > 2 || few.RepaintedPixels > 1280*720/2 {
			t.Errorf("moving one sprite in %d took %+v; moving all sent %d bytes", every, few, all.UploadBytes)
		}
	}
	// So many separate ranges are joined across their gaps.
	moveEvery(3)
}

func TestPanningSendsNoRecord(t *testing.T) {
	for _, zoom := range []float64{1, 3} {
		s := newStage(t, opengl.Options{}, 120, 100)
		s.scatter(200, render.Normal)
		s.screen.Width, s.screen.Height = 400, 360
		for step := range 4 {
			s.screen.Views = []drawable.View{{Center: drawable.At(float64(50+step), float64(40-step)), Zoom: drawable.Times(zoom)}}
			if up := s.drawLike(0).Uploads; step > 0 && up != (opengl.Uploads{Tables: up.Tables}) {
				t.Errorf("zoom %v: a pan sent %+v", zoom, up)
			}
		}
	}
}

func TestAPanRepaintsOnlyWhatComesIntoView(t *testing.T) {
	s := newStage(t, opengl.Options{}, 600, 500)
	s.add(drawable.Props{Image: s.image(600, 500)})
	ids := s.scatter(200, render.Normal)
	s.screen.Width, s.screen.Height = 400, 300
	for step, center := range []image.Point{{X: 300, Y: 250}, {X: 303, Y: 250}, {X: 301, Y: 243}, {X: 290, Y: 255}, {X: 290, Y: 254}} {
		s.screen.Views = []drawable.View{{Center: drawable.At(float64(center.X), float64(center.Y))}}
		s.edit(ids[step], nudge)
		if got := s.drawLike(0); step > 0 && (got.Copies != 1 || got.RepaintedPixels > 400*300/4) {
			t.Errorf("step %d took %+v", step, got)
		}
	}
}

func TestWidgetsAreRegrouped(t *testing.T) {
	draw := func(o opengl.Options) opengl.Stats {
		s := newStage(t, o, 40*13, 25*11)
		s.screen.Background = color.NRGBA{G: 200, A: 128}
		part := s.image(11, 9)
		// The widgets touch, and none lies on the planner's grid.
		for i := range 1000 {
			for k, mode := range []render.Blend{render.Normal, render.Multiply, render.Darken} {
				s.add(drawable.Props{Image: part, X: float64(i%40*13 + k), Y: float64(i/40*11 + k), Blend: mode})
			}
		}
		return s.drawLike(4)
	}
	if got := draw(opengl.Options{}); got.Breaks != (opengl.Breaks{Backdrop: 2}) {
		t.Errorf("regrouped: %+v, want 3 draw calls", got)
	}
	if got := draw(opengl.Options{KeepOrder: true}); got.DrawCalls != 3000 {
		t.Errorf("in order: %d draw calls, want 3000", got.DrawCalls)
	}
}

func TestOnlyCoveredPixelsAreCopied(t *testing.T) {
	s := newStage(t, opengl.Options{KeepOrder: true}, 600, 400)
	part := s.image(10, 10)
	s.add(drawable.Props{Image: part, X: 5, Y: 5, Blend: render.Overlay})
	s.add(drawable.Props{Image: part, X: 580, Y: 380, Blend: render.Difference})
	s.add(drawable.Props{Image: part, X: 585, Y: 385, Blend: render.Darken})
	if got := s.drawLike(2); got.DrawCalls != 2 || got.BackdropPixels != 300 {
		t.Errorf("%+v, want 2 draw calls and 300 pixels copied", got)
	}
}

func TestFullBuffersBreakTheBatch(t *testing.T) {
	s := newStage(t, opengl.Options{MaxBufferTexels: 100}, 200, 150)
	for i, id := range s.scatter(250, render.Normal) {
		s.edit(id, func(p *drawable.Props) { p.Rotation = float64(i) })
	}
	if got := s.drawLike(0); got.Breaks != (opengl.Breaks{Buffer: 2}) {
		t.Errorf("%+v, want two full buffers", got.Breaks)
	}
}

func TestSteadyFramesAllocateNothing(t *testing.T) {
	// Reading a browser's state allocates.
	s := newStage(t, opengl.Options{Exclusive: runtime.GOOS == "js"}, 320, 200)
	ids := s.scatter(300, render.Normal, render.Add, render.Multiply, render.Overlay)
	group := s.AcquireGroup()
	check(t, s.Set(group, drawable.Props{Opacity: drawable.Times(0.5)}))
	check(t, s.SetParent(ids[0], group))
	for _, moving := range []int{0, 3, len(ids)} {
		frame := func() {
			for _, id := range ids[:moving] {
				s.edit(id, nudge)
			}
			s.draw()
			check(t, s.r.Present(opengl.Output{Size: s.frame.Region.Size()}))
		}
		for range 4 {
			frame()
		}
		if n := testing.AllocsPerRun(10, frame); n != 0 {
			t.Errorf("%d moving: %v allocations a frame", moving, n)
		}
	}
}
