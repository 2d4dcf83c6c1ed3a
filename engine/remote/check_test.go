package remote

import (
	"image"
	"math"
	"testing"

	"github.com/multiplane2d/multiplane/render"
)

// Quads of sound, by index.
const (
	plainQuad = iota
	mappedQuad
	meshQuad
	targetQuad
)

// sound returns a frame with one of everything, which a shader may draw.
func sound(t *testing.T) *render.Frame {
	shader, err := render.NewShader("uniform Image extra; in float heat; vec4 shade(Fragment f) { return fwidth(f.color); }")
	must(t, err)
	bounds, all := image.Rect(0, 0, 8, 8), render.Box{X1: 8, Y1: 8}
	q := render.Quad{W: 8, H: 8, Src: all, Image: 1}
	words := func(w ...uint32) render.Array { return render.Array{Words: w, Version: 1} }
	f := &render.Frame{
		System: 1, Region: bounds, Quads: []render.Quad{q, q, q, q}, Details: make([]render.Detail, 4), Versions: make([]uint32, 4),
		Images: []render.Image{{}, {Pix: make([]render.Pixel, 64), Width: 8, Height: 8, Version: 1}, {Width: 8, Height: 8, Version: 2}, {}},
		Geometries: []render.Geometry{{
			Version: 1, Indices: words(0, 1, 2), Positions: words(0, 0, 1<<30, 0, 0, 1<<30), UVs: words(0, 0, 0, 0, 0, 0), UVShift: 16,
			Attributes: []render.Attribute{{Input: render.Input{Name: "heat", Size: 1}, Values: words(0, 0, 0)}},
		}, {}},
		Materials: []render.Material{{Version: 1, Shader: shader, Params: []render.Param{{Image: 1, Src: all}}}, {}},
		Passes: []render.Pass{
			{Target: 2, Bounds: bounds, Version: 2, Batches: []render.Batch{{Clip: bounds, Quads: []uint32{plainQuad}, Boxes: []render.Box{all}}}},
			{Bounds: bounds, Version: 3, Batches: []render.Batch{{
				Clip: bounds, Rows: make([]render.Span, 8), Quads: []uint32{mappedQuad, meshQuad, targetQuad}, Boxes: []render.Box{all, all, all},
			}}},
		},
	}
	f.Quads[mappedQuad].Features, f.Details[mappedQuad].Mapping.Shift = render.Mapped|render.Edged|render.Recolored, 16
	f.Quads[meshQuad].Features, f.Quads[targetQuad].Image = render.Meshed|render.Custom, 2
	return f
}

func TestBrokenContractsNeverReachTheRenderer(t *testing.T) {
	drawn := 0
	newRenderer := func() render.Renderer { return pretender{func(*render.Frame) { drawn++ }} }
	for _, c := range []struct {
		says  string
		spoil func(*render.Frame)
	}{
		{"blend mode", func(f *render.Frame) { f.Quads[plainQuad].Blend = render.BlendCount }},
		{"another size", func(f *render.Frame) { f.Quads[plainQuad].W++ }},
		{"another size", func(f *render.Frame) { f.Quads[plainQuad].H++; f.Quads[plainQuad].Features = render.Linear }},
		{"too large", func(f *render.Frame) { f.Quads[mappedQuad].W = 1 << 15 }},
		{"no texels", func(f *render.Frame) { f.Quads[mappedQuad].Src.X0 = 8 }},
		{"quad 1 reads texels", func(f *render.Frame) { f.Quads[mappedQuad].Src.X1++ }},
		{"quad 1 reads texels", func(f *render.Frame) { f.Quads[mappedQuad].Src.Y1++ }},
		{"quad 1 reads texels", func(f *render.Frame) { f.Quads[mappedQuad].Image = 0 }},
		{"quad 1 reads texels", func(f *render.Frame) { f.Quads[mappedQuad].Image = 3 }},
		{"quad 0 reads texels", func(f *render.Frame) { f.Quads[plainQuad].Image = 2 }},
		{"quad 3 reads texels", func(f *render.Frame) { f.Passes = f.Passes[1:] }},
		{"quad 3 reads texels", func(f *render.Frame) { f.Passes[0].Bounds.Max.X--; f.Passes[0].Batches = nil }},
		{"two passes", func(f *render.Frame) { f.Passes = append(f.Passes[:1:1], f.Passes...) }},
		{"outside its clip", func(f *render.Frame) { f.Quads[plainQuad].X = 8 }},
		{"outside its clip", func(f *render.Frame) { f.Passes[0].Batches[0].OffsetY = math.MinInt32 }},
		{"outside its clip", func(f *render.Frame) { f.Passes[0].Bounds.Min.X++ }},
		{"no clip", func(f *render.Frame) { f.Passes[0].Batches[0].Clip.Min.X = -1 }},
		{"bounds", func(f *render.Frame) { f.Passes[0].Bounds.Max.X = render.MaxOutputSide + 1 }},
		{"bounds", func(f *render.Frame) { f.Screen().Bounds.Min.X = 1 }},
		{"each row", func(f *render.Frame) { f.Screen().Batches[0].Rows = make([]render.Span, 7) }},
		{"span out of range", func(f *render.Frame) { f.Screen().Batches[0].Rows[3].X1 = math.MinInt32 }},
		{"quad 1 has a shift", func(f *render.Frame) { f.Details[mappedQuad].Mapping.Shift = 8 }},
		{"quad 1 has a shift", func(f *render.Frame) { f.Details[mappedQuad].Mapping.Shift = 31 }},
		{"quad 2 has a shift", func(f *render.Frame) { f.Details[meshQuad].Mapping.Shift = 20 }},
		{"edge", func(f *render.Frame) { f.Details[mappedQuad].Edges[3].A = math.MinInt32 }},
		{"edge", func(f *render.Frame) { f.Details[mappedQuad].Edges[0].C = 1<<47 + 1 }},
		{"colour effect", func(f *render.Frame) { f.Details[mappedQuad].Recolors[1].Weight = 257 }},
		{"features of a triangle", func(f *render.Frame) { f.Quads[meshQuad].Features |= render.Edged }},
		{"geometry 1 does not exist", func(f *render.Frame) { f.Details[meshQuad].Geometry = 1 }},
		{"vertex that does not exist", func(f *render.Frame) { f.Geometries[0].Indices.Words[1] = 3 }},
		{"position", func(f *render.Frame) { f.Geometries[0].Positions.Words[2]++ }},
		{"geometry 0 has a shift", func(f *render.Frame) { f.Geometries[0].UVShift = 0 }},
		{"lengths", func(f *render.Frame) { f.Geometries[0].UVs.Words = nil }},
		{"lengths", func(f *render.Frame) { f.Geometries[0].Colors.Words = []uint32{1} }},
		{"lengths", func(f *render.Frame) { f.Geometries[0].Attributes[0].Size = 2 }},
		{"attribute heat", func(f *render.Frame) { f.Geometries[0].Attributes[0].Name = "cold" }},
		{"attribute heat", func(f *render.Frame) { f.Quads[mappedQuad].Features |= render.Custom }},
		{"material 1 does not exist", func(f *render.Frame) { f.Details[meshQuad].Material = 1 }},
		{"material 0 reads texels", func(f *render.Frame) { f.Materials[0].Params[0].Src.X1++ }},
	} {
		d, f := newDirect(t, Limits{}, newRenderer), sound(t)
		c.spoil(f)
		drawn = 0
		fails(t, drawing(d, f), errRefused, c.says)
		must(t, drawing(d, sound(t)))
		if drawn != 1 {
			t.Errorf("%s: %d frames were drawn, want only the sound one", c.says, drawn)
		}
	}
}

func TestLiesAboutEarlierFramesAreRefused(t *testing.T) {
	for _, c := range []struct {
		says string
		lie  func(*render.Frame)
	}{
		{"only partly given", func(f *render.Frame) {
			f.Images[1] = render.Image{Pix: make([]render.Pixel, 400), Width: 20, Height: 20, Version: 9, Since: 1, Changed: image.Rect(0, 0, 1, 1)}
		}},
		{"do not make an array", func(f *render.Frame) {
			f.Geometries[0].Version, f.Geometries[0].Indices = 9, render.Array{Words: make([]uint32, 6), Version: 9, Since: 1, To: 1}
		}},
		{"reads texels", func(f *render.Frame) { // to a quad that is not sent again
			f.Images[1] = render.Image{Pix: make([]render.Pixel, 1), Width: 1, Height: 1, Version: 9}
		}},
		{"cannot scroll", func(f *render.Frame) { f.Screen().Scroll, f.Screen().ScrollDamage = image.Pt(0, 5), f.Screen().Damage }},
		{"not inside", func(f *render.Frame) {
			f.Screen().Scroll, f.Screen().ScrollDamage = image.Pt(0, 1), []image.Rectangle{image.Rect(0, 0, 9, 9)}
		}},
		{"overlaps", func(f *render.Frame) { f.Screen().Damage = append(f.Screen().Damage, f.Screen().Damage...) }},
	} {
		d, f := newDirect(t, Limits{}, func() render.Renderer { return pretender{} }), sound(t)
		must(t, drawing(d, f))
		screen := f.Screen()
		screen.Since, screen.Version, screen.Damage = screen.Version, 10, []image.Rectangle{screen.Bounds}
		c.lie(f)
		fails(t, drawing(d, f), errRefused, c.says)
	}
}

func TestClaimsAreWorkedOutAgain(t *testing.T) {
	f := sound(t)
	f.Images[1].Opaque = true
	var got render.Frame
	must(t, drawing(newDirect(t, Limits{}, func() render.Renderer { return pretender{func(f *render.Frame) { got = *f }} }), f))
	if want := render.CapShaders | render.CapGLSL | render.CapMeshes | render.CapTargets | render.CapTurnedClips; got.Images[1].Opaque || got.Requires != want {
		t.Errorf("the renderer is told of an opaque image (%v) and of %v", got.Images[1].Opaque, got.Requires)
	}
	// The frame does not own up to its shader, which needs a GPU.
	fails(t, drawing(newDirect(t, Limits{}, newSoftware), f), render.ErrUnsupported, "glsl")
}
