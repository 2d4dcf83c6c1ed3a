package batch_test

import (
	"image"
	"image/color"
	"math/rand/v2"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/opengl/internal/batch"
	"github.com/multiplane2d/multiplane/opengl/internal/shaders"
	"github.com/multiplane2d/multiplane/render"
)

// recorder is a driver that draws nothing. It notes what it is asked, and fails the test if a real
// driver would refuse that.
type recorder struct {
	t        testing.TB
	textures map[batch.Texture]recorded
	made     batch.Texture
	bound    [shaders.SlotCount]batch.Texture
	canvas   batch.Canvas

	bytes, peakBytes int // of all textures
	log
}

// log is what a recorder was asked in one frame.
type log struct {
	calls                   int // of any method
	uploads, writes, copies int
	draws                   []batch.Call
}

type recorded struct {
	format batch.Format
	bounds image.Rectangle
	layers int
}

func (r recorded) bytes() int { return r.bounds.Dx() * r.bounds.Dy() * r.layers * r.format.Bytes() }

func (r *recorder) use(what string, name batch.Texture, layer int, part image.Rectangle) recorded {
	r.calls++
	t, ok := r.textures[name]
	if !ok || layer >= t.layers || !part.In(t.bounds) {
		r.t.Fatalf("%s: %v in layer %d of texture %d, which is %+v", what, part, layer, name, t)
	}
	return t
}

func (r *recorder) NewTexture(format batch.Format, size image.Point, layers int) (batch.Texture, error) {
	r.calls++
	r.made++
	r.textures[r.made] = recorded{format, image.Rectangle{Max: size}, layers}
	r.bytes += r.textures[r.made].bytes()
	r.peakBytes = max(r.peakBytes, r.bytes)
	return r.made, nil
}

func (r *recorder) DeleteTexture(t batch.Texture) {
	r.bytes -= r.use("deleting", t, 0, image.Rectangle{}).bytes()
	delete(r.textures, t)
}

func (r *recorder) Upload(writes []batch.Write) {
	r.uploads++
	for _, w := range writes {
		t := r.use("writing", w.Texture, w.Layer, w.Rect)
		if t.format == batch.Surface || w.Rect.Empty() || len(w.Data) != w.Rect.Dx()*w.Rect.Dy()*t.format.Bytes() {
			r.t.Fatalf("%d bytes for %v of %+v", len(w.Data), w.Rect, t)
		}
		r.writes++
	}
}

func (r *recorder) Copy(to, from batch.Texture, layer int, part image.Rectangle, shift image.Point) {
	r.use("copying to", to, layer, part.Add(shift))
	r.use("copying from", from, layer, part)
	r.copies++
}

func (r *recorder) Bind(slot shaders.Slot, t batch.Texture) {
	r.use("binding", t, 0, image.Rectangle{})
	r.bound[slot] = t
}

func (r *recorder) SetCanvas(c batch.Canvas) error {
	r.use("drawing on", c.Texture, c.Layer, c.Clip)
	r.canvas = c
	return nil
}

func (r *recorder) Clear(render.Pixel) { r.calls++ }

func (r *recorder) Draw(c batch.Call) error {
	reads := r.bound[shaders.Atlas]
	if c.Program == shaders.Store || c.Program == shaders.Blended {
		reads = r.bound[shaders.Picture]
	}
	r.use("reading", reads, 0, image.Rectangle{})
	if c.Boxes <= 0 || reads == r.canvas.Texture {
		r.t.Fatalf("%+v reads texture %d and draws on %d", c, reads, r.canvas.Texture)
	}
	r.draws = append(r.draws, c)
	return nil
}

func (r *recorder) RunCommand(render.Command, image.Rectangle, image.Rectangle, image.Rectangle) {
	r.calls++
}

// stage is a system whose frames go to a recorder.
type stage struct {
	*drawable.System
	t       testing.TB
	driver  *recorder
	batcher *batch.Batcher
	screen  drawable.Screen
	rng     *rand.Rand
}

var limits = batch.Limits{TextureSide: 16384, Layers: 256, Boxes: 1 << 20, Writes: 128}

func newStage(t testing.TB, width, height int) *stage {
	s := &stage{
		System: drawable.NewSystem(), t: t, driver: &recorder{t: t, textures: map[batch.Texture]recorded{}}, rng: rand.New(rand.NewPCG(1, 2)),
		screen: drawable.Screen{Width: width, Height: height, Background: color.NRGBA{A: 255}},
	}
	s.batcher = batch.New(s.driver, limits, batch.Options{})
	t.Cleanup(func() {
		s.batcher.Release()
		if len(s.driver.textures) > 0 {
			t.Errorf("%d textures outlive Release", len(s.driver.textures))
		}
	})
	return s
}

func (s *stage) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s *stage) image(width, height int) drawable.Image {
	img, err := s.AddImage(image.NewGray(image.Rect(0, 0, width, height)))
	s.must(err)
	return img
}

// somewhere returns props that put an image of the given side at random on the screen.
func (s *stage) somewhere(img drawable.Image, side int) drawable.Props {
	return drawable.Props{Image: img, X: float64(s.rng.IntN(s.screen.Width - side)), Y: float64(s.rng.IntN(s.screen.Height - side))}
}

func (s *stage) add(p drawable.Props) drawable.ID {
	id := s.Acquire()
	s.must(s.Set(id, p))
	return id
}

// wrap puts a drawable in a new group.
func (s *stage) wrap(child drawable.ID, p drawable.Props) drawable.ID {
	group := s.AcquireGroup()
	s.must(s.Set(group, p))
	s.must(s.SetParent(child, group))
	return group
}

func (s *stage) nudge(ids ...drawable.ID) {
	for _, id := range ids {
		p, err := s.Props(id)
		s.must(err)
		p.X = float64(int(p.X) ^ 1)
		s.must(s.Set(id, p))
	}
}

// draw also holds the batcher's own figures to what the driver saw.
func (s *stage) draw() log {
	s.t.Helper()
	f, err := s.Frame(s.screen)
	s.must(err)
	s.driver.log = log{}
	s.must(s.batcher.Draw(f))
	got, said := s.driver.log, s.batcher.Stats()
	memory := said.Memory.Atlas + said.Memory.Surfaces + said.Memory.Buffers
	if said.DrawCalls != len(got.draws) || said.Writes != got.writes || said.Copies != got.copies || memory < s.driver.bytes {
		s.t.Fatalf("the batcher reports %+v; the driver saw %+v, and holds %d bytes", said, got, s.driver.bytes)
	}
	return got
}
