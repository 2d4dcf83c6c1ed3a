package remote

import (
	"fmt"
	"image"
	"slices"
	"testing"
	"unsafe"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
)

// costs draws f, which must move between least and most bytes to the node and at most back to the client.
func costs(t *testing.T, c *Client, f *render.Frame, what string, least, most, back int64) {
	t.Helper()
	sentBefore, receivedBefore := c.Traffic()
	stats := drawsRight(t, c, f)
	sent, received := c.Traffic()
	sent, received = sent-sentBefore, received-receivedBefore
	if sent < least || sent > most || received > back || sent != int64(stats.UploadBytes) {
		t.Errorf("%s: sent %d (reported as %d), want %d to %d; received %d, want at most %d", what, sent, stats.UploadBytes, least, most, received, back)
	}
}

func TestOnlyChangesCross(t *testing.T) {
	const screen, sprite, small = 4 * 400 * 300, 4 * 16 * 16, 300
	c, w := connected(t, NodeOptions{}), newWorld(t, 400, 300, 100)
	costs(t, c, w.frame(), "the first frame", screen+sprite, screen+sprite+100*40+small, screen+300*8+small)
	costs(t, c, w.frame(), "a still frame", 0, 0, 0)
	costs(t, c, w.move(1).frame(), "one sprite moving", 1, small, 2*sprite+small)
	costs(t, c, w.move(100).frame(), "all moving", 100*12, 100*12+mostDamage*16+small, 100*2*sprite)

	must(t, w.UpdateImage(w.sprite, image.Pt(3, 3), noise(2, 2)))
	costs(t, c, w.frame(), "an edit", 16, mostDamage*16+small, 100*2*16+small)

	picture := w.add(noise(64, 64))
	id := w.show(drawable.Props{Image: picture, X: 300, Y: 200})
	top := *w.frame()
	top.Region.Max.Y = 100
	costs(t, c, &top, "a sprite outside the region", 0, 0, 0)
	costs(t, c, w.frame(), "the region growing", 4*64*64, 4*64*64+4*101+small, 64*(4*64+8)+small)
	must(t, w.Set(id, drawable.Props{Image: picture, X: 1000}))
	drawsRight(t, c, w.frame())
	must(t, w.Set(id, drawable.Props{Image: picture}))
	costs(t, c, w.frame(), "an image coming back into view", 1, 4*101+small, 64*(4*64+8)+small)
}

func TestEditsFarApartCrossOneByOne(t *testing.T) {
	var got render.Image
	d, w := newDirect(t, Limits{}, func() render.Renderer {
		return pretender{func(f *render.Frame) { got = f.Images[1] }}
	}), newWorld(t, 400, 300, 0)
	must(t, drawing(d, w.frame()))
	for _, count := range []int{2, mostPatches, mostPatches + 1, 200} {
		f, had := *w.frame(), got.Version
		f.Images, f.Passes = slices.Clone(f.Images), slices.Clone(f.Passes)
		img, screen := &f.Images[1], f.Screen()
		img.Since, img.Version, img.Changed = d.caller.mirror.images[1].version, 1<<40+uint64(count), f.Region
		screen.Since, screen.Version, img.Patches = 0, img.Version, nil
		for i := range count {
			img.Patches = append(img.Patches, image.Rect(0, 0, 1, 1).Add(image.Pt(i*397%400, i*293%300)))
		}
		stats, err := d.Draw(&f)
		must(t, err)
		if stats.UploadBytes > 30*count+300 || got.Since != had || len(got.Patches) > mostPatches || count <= mostPatches && !slices.Equal(got.Patches, img.Patches) {
			t.Errorf("%d edits sent %d bytes, and came as %v since version %d, after %d", count, stats.UploadBytes, got.Patches, got.Since, had)
		}
		for _, edit := range img.Patches {
			if !edit.In(got.Changed) || !slices.ContainsFunc(got.Patches, edit.In) {
				t.Fatalf("of %d edits, the renderer is not told of %v", count, edit)
			}
		}
	}
}

func TestScrollingBringsBackOnlyWhatIsNew(t *testing.T) {
	c, w := connected(t, NodeOptions{}), newWorld(t, 600, 400, 20)
	w.screen.Width, w.screen.Height = 400, 300
	w.screen.Views = []drawable.View{{Center: drawable.At(300, 200)}}
	drawsRight(t, c, w.frame())
	for _, to := range []image.Point{{302, 200}, {300, 203}, {297, 200}, {299, 202}} {
		w.screen.Views[0].Center = drawable.At(float64(to.X), float64(to.Y))
		costs(t, c, w.frame(), fmt.Sprint("scrolling to ", to), 1, 1000, 4*400*300/20)
	}
}

func grid(side int) drawable.Mesh {
	var m drawable.Mesh
	for i := range side * side {
		x, y := float64(i%side), float64(i/side)
		m.Vertices = append(m.Vertices, drawable.Vertex{X: 2 * x, Y: 2 * y, U: x, V: y})
		if i%side > 0 && i >= side {
			m.Indices = append(m.Indices, uint32(i), uint32(i-1), uint32(i-side))
		}
	}
	return m
}

func TestGeometryCrossesOnce(t *testing.T) {
	c, w, mesh := connected(t, NodeOptions{}), newWorld(t, 200, 200, 0), grid(30)
	drawsRight(t, c, w.frame())
	g, err := w.AddGeometry(mesh)
	must(t, err)
	id := w.show(drawable.Props{Image: w.sprite})
	must(t, w.SetShape(id, g))
	whole := int64(4 * (len(mesh.Indices) + 4*len(mesh.Vertices)))
	costs(t, c, w.frame(), "a mesh", whole, whole+2000, 1<<20)
	must(t, w.Set(id, drawable.Props{Image: w.sprite, X: 70, Rotation: 20}))
	costs(t, c, w.frame(), "turning it", 1, 500, 1<<20)
	mesh.Vertices[100].X += 0.5
	must(t, w.ReplaceGeometry(g, mesh))
	costs(t, c, w.frame(), "moving a vertex", 1, 500, 1<<20)
}

func TestShaderCrossesOnce(t *testing.T) {
	var got render.Material
	d, w := newDirect(t, Limits{}, func() render.Renderer {
		return pretender{func(f *render.Frame) { got = f.Materials[len(f.Materials)-1] }}
	}), newWorld(t, 32, 32, 1)
	source := "uniform float k; vec4 shade(Fragment f) { return f.color * k; }" + string(slices.Repeat([]byte{' '}, 5000))
	shader, err := render.NewShader(source)
	must(t, err)
	material, err := w.AddMaterial(shader)
	must(t, err)
	must(t, w.SetMaterial(w.sprites[0], material))
	for i := range 3 {
		must(t, w.SetParam(material, "k", float64(i)))
		stats, err := d.Draw(w.frame())
		must(t, err)
		if got.Shader.Source() != source || got.Params[0].Value[0] != float32(i) || stats.UploadBytes > len(source) != (i == 0) {
			t.Errorf("frame %d sent %d bytes, and the node has %v", i, stats.UploadBytes, got.Params)
		}
	}
}

func TestLargestImageCrosses(t *testing.T) {
	width, height := 1<<14, render.MaxImagePixels>>14
	if testing.Short() || unsafe.Sizeof(0) < 8 || underRace {
		height = 64
	}
	f := *newWorld(t, 64, 64, 0).frame()
	f.Images, f.Quads = slices.Clone(f.Images), slices.Clone(f.Quads)
	q := &f.Quads[f.Screen().Batches[0].Quads[0]]
	img := &f.Images[q.Image]
	img.Pix, img.Width, img.Height, img.Opaque = make([]render.Pixel, width*height), width, height, false
	img.Pix[len(img.Pix)-1] = render.White
	q.Src = render.BoxOf(image.Rect(width-64, height-64, width, height))
	if stats := drawsRight(t, connected(t, NodeOptions{}), &f); stats.UploadBytes < 4*width*height {
		t.Errorf("only %d bytes were sent", stats.UploadBytes)
	}
}

func TestProtocolNamesTheLayout(t *testing.T) {
	var q render.Quad
	var d render.Detail
	got := fmt.Sprint(protocol, " ", unsafe.Sizeof(q), unsafe.Offsetof(q.Src), unsafe.Offsetof(q.Color), unsafe.Offsetof(q.Features),
		unsafe.Sizeof(d), unsafe.Offsetof(d.Mapping), unsafe.Offsetof(d.Shade), unsafe.Offsetof(d.Geometry),
		unsafe.Sizeof(render.Param{}), unsafe.Sizeof(batch{}), render.BlendCount)
	if want := "2 32 12 24 29 176 64 108 160 28 40 20"; got != want {
		t.Errorf("the protocol and its layout are %s, were %s: a new layout needs a new protocol", got, want)
	}
}

// BenchmarkFrame times a frame from the first push until its pixels can be read.
func BenchmarkFrame(b *testing.B) {
	for _, scene := range []struct {
		name            string
		sprites, moving int
	}{{"Still", 1000, 0}, {"FewMoving", 1000, 10}, {"TenThousandMoving", 10_000, 10_000}} {
		for _, where := range []string{"Local", "Node"} {
			b.Run(scene.name+"/"+where, func(b *testing.B) {
				w, r, traffic := newWorld(b, 1920, 1080, scene.sprites), newSoftware(), func() (int64, int64) { return 0, 0 }
				if where == "Node" {
					c := connected(b, NodeOptions{})
					r, traffic = c, c.Traffic
				}
				next := func() {
					_, err := r.Draw(w.move(scene.moving).frame())
					must(b, err)
				}
				for range 4 {
					next()
				}
				sentBefore, receivedBefore := traffic()
				b.ReportAllocs()
				for b.Loop() {
					next()
				}
				sent, received := traffic()
				b.ReportMetric(float64(sent-sentBefore)/float64(b.N), "sent-B/frame")
				b.ReportMetric(float64(received-receivedBefore)/float64(b.N), "received-B/frame")
			})
		}
	}
}
