//go:build cgo && ebitengine

package main

import (
	"errors"
	"image"
	"math"
	"runtime/debug"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/multiplane2d/multiplane/cmd/internal/workload"
	"github.com/multiplane2d/multiplane/render"
)

func ebitengine() contender {
	c := contender{name: "ebitengine", version: "Ebitengine"}
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, module := range info.Deps {
			if module.Path == "github.com/hajimehoshi/ebiten/v2" {
				c.version += " " + module.Version
			}
		}
	}
	open := func(triangles bool) func(*workload.Scene) (painter, error) {
		return func(s *workload.Scene) (painter, error) { return openEbitengine(s, triangles) }
	}
	c.modes = []mode{{"images", open(false)}, {"triangles", open(true)}}
	return c
}

// game lends each of its ticks to a painter, since Ebitengine draws only inside
// its own loop. Showing its tiny window falls between the timed parts.
type game struct{ begin, end chan struct{} }

// loop is the process's one game, as Ebitengine allows no second.
var loop = game{make(chan struct{}), make(chan struct{})}

func (g game) Draw(*ebiten.Image)         {}
func (g game) Layout(int, int) (int, int) { return 16, 16 }

func (g game) Update() error {
	g.begin <- struct{}{}
	if _, more := <-g.end; !more {
		return ebiten.Termination
	}
	return nil
}

// hostChild calls serve, with the main thread left to Ebitengine if it is the contender.
func hostChild(contender string, serve func() error) error {
	if contender != "ebitengine" {
		return serve()
	}
	served := make(chan error, 1)
	go func() {
		<-loop.begin
		served <- serve()
		close(loop.end)
	}()
	ebiten.SetWindowSize(16, 16)
	ebiten.SetVsyncEnabled(false)
	ebiten.SetTPS(ebiten.SyncWithFPS)
	if err := ebiten.RunGameWithOptions(loop, &ebiten.RunGameOptions{GraphicsLibrary: ebiten.GraphicsLibraryOpenGL, InitUnfocused: true}); err != nil {
		return err
	}
	return <-served
}

type ebitenginePainter struct {
	*workload.Plan
	images     []*ebiten.Image
	screen     *ebiten.Image
	probe      *ebiten.Image
	probePixel []byte

	triangles bool
	vertices  []ebiten.Vertex
	indices   []uint16
}

const batchQuads = 1 << 14

func openEbitengine(s *workload.Scene, triangles bool) (painter, error) {
	plan, err := workload.NewPlan(s)
	if err != nil || s.Feature {
		return nil, errors.ErrUnsupported
	}
	unmanaged := &ebiten.NewImageOptions{Unmanaged: true}
	e := &ebitenginePainter{
		Plan: plan, triangles: triangles, images: make([]*ebiten.Image, 1), probePixel: make([]byte, 4),
		screen: ebiten.NewImageWithOptions(plan.Surfaces[0].Rect, unmanaged),
		probe:  ebiten.NewImageWithOptions(image.Rect(0, 0, 1, 1), unmanaged),
	}
	for _, surface := range plan.Surfaces[1:] {
		e.images = append(e.images, ebiten.NewImageFromImage(surface.RGBA))
	}
	for quad := range uint16(batchQuads) {
		e.indices = append(e.indices, 4*quad, 4*quad+1, 4*quad+2, 4*quad, 4*quad+2, 4*quad+3)
	}
	return e, nil
}

func (e *ebitenginePainter) Prepare() {
	loop.end <- struct{}{}
	<-loop.begin
	e.Plan.Prepare()
}

func (e *ebitenginePainter) Draw() error {
	if e.triangles {
		e.drawTriangles(e.Ops())
	} else {
		e.drawImages(e.Ops())
	}
	// It has no glFinish. Reading one pixel that depends on the picture waits as long.
	e.probe.DrawImage(e.screen, nil)
	e.probe.ReadPixels(e.probePixel)
	return nil
}

func ebitengineState(op *workload.Op) (blend ebiten.Blend, filter ebiten.Filter) {
	switch op.Blend {
	case render.Add:
		blend = ebiten.BlendLighter
	case render.Copy:
		blend = ebiten.BlendCopy
	}
	if op.Linear {
		filter = ebiten.FilterLinear
	}
	return blend, filter
}

// place works out an image's matrix from its place, angle and scale, as a game must.
func (e *ebitenginePainter) place(op *workload.Op) (m ebiten.GeoM) {
	if op.Kind != workload.Warp {
		m.Translate(float64(op.X-op.SrcX), float64(op.Y-op.SrcY))
		return m
	}
	t, size := &e.Transforms[op.Transform], e.Surfaces[op.Image].Rect.Max
	m.Translate(-float64(size.X)/2, -float64(size.Y)/2)
	m.Scale(t.Scale, t.Scale)
	m.Rotate(t.Rotation * math.Pi / 180)
	m.Translate((t.Corners[0][0]+t.Corners[2][0])/2, (t.Corners[0][1]+t.Corners[2][1])/2)
	return m
}

func (e *ebitenginePainter) drawImages(ops []workload.Op) {
	for i := range ops {
		op := &ops[i]
		var o ebiten.DrawImageOptions
		o.Blend, o.Filter = ebitengineState(op)
		o.ColorScale.ScaleAlpha(float32(op.Color.Alpha()) / 255)
		o.GeoM = e.place(op)
		e.screen.DrawImage(e.images[op.Image], &o)
	}
}

func (e *ebitenginePainter) drawTriangles(ops []workload.Op) {
	for i := range ops {
		op := &ops[i]
		size, alpha := e.Surfaces[op.Image].Rect.Max, float32(op.Color.Alpha())/255
		m := e.place(op)
		for _, texel := range [4]image.Point{{}, {X: size.X}, size, {Y: size.Y}} {
			v := ebiten.Vertex{SrcX: float32(texel.X), SrcY: float32(texel.Y), ColorR: 1, ColorG: 1, ColorB: 1, ColorA: alpha}
			x, y := m.Apply(float64(texel.X), float64(texel.Y))
			v.DstX, v.DstY = float32(x), float32(y)
			e.vertices = append(e.vertices, v)
		}
		quads := len(e.vertices) / 4
		if i+1 == len(ops) || quads == batchQuads || ops[i+1].Image != op.Image || ops[i+1].Blend != op.Blend || ops[i+1].Linear != op.Linear {
			var o ebiten.DrawTrianglesOptions
			o.Blend, o.Filter = ebitengineState(op)
			e.screen.DrawTriangles(e.vertices, e.indices[:6*quads], e.images[op.Image], &o)
			e.vertices = e.vertices[:0]
		}
	}
}

func (e *ebitenginePainter) Read(dst *image.RGBA) error {
	e.screen.ReadPixels(dst.Pix)
	return nil
}

func (e *ebitenginePainter) Close() error { return nil }
