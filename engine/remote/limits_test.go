package remote

import (
	"image"
	"math"
	"runtime"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/render/rendertest"
)

func TestClientsAreLimited(t *testing.T) {
	address := listen(t, NodeOptions{Limits: Limits{Clients: 1}}, anyPort).Addr()
	first, second := dial(t, Options{}, address), dial(t, Options{}, address)
	fails(t, second.Available(), ErrUnavailable, "over the limit of 1")
	must(t, first.Close())
	awaitNode(t, second)
	drawsRight(t, second, newWorld(t, 40, 40, 1).frame())
}

func TestBadLimitsAreRefused(t *testing.T) {
	for _, l := range []Limits{{Clients: -1}, {Work: -1}, {Memory: -1}, {Memory: rendererBytes}} {
		if _, err := l.withDefaults(); err == nil {
			t.Errorf("%+v is accepted", l)
		}
	}
}

func TestFrameOverALimitCostsOnlyItself(t *testing.T) {
	c, w := connected(t, NodeOptions{Limits: Limits{Memory: rendererBytes + 4<<20, Work: 1 << 20}}), newWorld(t, 200, 100, 5)
	drawsRight(t, c, w.frame())
	for limit, shape := range map[string]drawable.Props{"memory": {Image: w.add(noise(1000, 600))}, "work": {Image: w.add(noise(200, 100))}} {
		var ids []drawable.ID
		for range 60 {
			ids = append(ids, w.show(shape))
		}
		fails(t, drawing(c, w.frame()), render.ErrLimit, limit, "over the limit of")
		for _, id := range ids {
			must(t, w.Release(id))
		}
		drawsRight(t, c, w.frame())
	}
}

func TestWhatIsNoLongerShownMakesRoom(t *testing.T) {
	for _, release := range []bool{false, true} {
		d, w := newDirect(t, Limits{Memory: rendererBytes + 4<<20}, newSoftware), newWorld(t, 100, 100, 1)
		for i := range 12 {
			picture := w.add(noise(400+i, 300))
			must(t, w.Set(w.sprites[0], drawable.Props{Image: picture}))
			drawsRight(t, d, w.frame())
			if b := &d.session.budget; b.used() > b.limit {
				t.Fatalf("%d bytes are in use, over the limit of %d", b.used(), b.limit)
			}
			if release {
				must(t, w.ReleaseImage(picture))
			}
		}
		if d.renderers < 2 {
			t.Error("the renderer was never made to give up its caches")
		}
	}
}

func TestMemoryIsRefusedBeforeItIsTaken(t *testing.T) {
	const huge, side = math.MaxUint32, render.MaxOutputSide
	for name, write := range map[string]func(*writer){
		"image": func(w *writer) {
			putAll(w, op{opImage, 1}, imageHeader{side, side / 2, render.Box{X1: side, Y1: side / 2}})
		},
		"image size":     func(w *writer) { putAll(w, op{opImage, 1}, imageHeader{side, side, render.Box{X1: side, Y1: side}}) },
		"image index":    func(w *writer) { putAll(w, op{opImage, huge}, imageHeader{}) },
		"geometry index": func(w *writer) { putAll(w, op{opGeometry, huge}, geometryHeader{}) },
		"quad index":     func(w *writer) { putAll(w, op{opQuads, 1}, uint32(huge)) },
		"screen":         func(w *writer) { putAll(w, op{opPass, 0}, passHeader{Bounds: rect{0, 0, side, side}}) },
		"target":         func(w *writer) { putAll(w, op{opPass, 1}, passHeader{Bounds: rect{0, 0, side, side}}) },
		"array": func(w *writer) {
			putAll(w, op{opGeometry, 0}, geometryHeader{})
			put(w, arrayEdit{huge, 0, huge})
		},
		"order": func(w *writer) {
			putAll(w, op{opPass, 0}, passHeader{})
			put(w, [3]splice{2: {Middle: huge}})
		},
	} {
		d := newDirect(t, Limits{Memory: 256 << 20}, newSoftware)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		put(&d.caller.out, frameHeader{})
		write(&d.caller.out)
		must(t, d.caller.out.end())
		_, err := d.caller.receive(image.Rectangle{})
		runtime.ReadMemStats(&after)
		fails(t, err, render.ErrLimit)
		if after.TotalAlloc-before.TotalAlloc > 1<<20 {
			t.Errorf("%s: refusing it took %d bytes", name, after.TotalAlloc-before.TotalAlloc)
		}
	}
}

func putAll[T any](w *writer, o op, header T) {
	put(w, o)
	put(w, header)
}

// What the account says must not be less than what the heap does.
func TestAccountCoversTheHeap(t *testing.T) {
	live := func() int64 {
		var m runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&m)
		return int64(m.HeapAlloc)
	}
	w := newWorld(t, 1000, 700, 30_000)
	must(t, w.SetShape(w.sprites[0], grid(150)))
	d := newDirect(t, Limits{}, newSoftware)
	for range 3 {
		must(t, drawing(d, w.move(30_000).frame()))
	}
	with, account := live(), d.session.budget.used()-rendererBytes
	d.session.dropRenderer()
	d.session.forget()
	if freed := with - live(); freed > account || freed < account/8 {
		t.Errorf("the session held %d bytes, and its account %d", freed, account)
	}
	runtime.KeepAlive(w)
	runtime.KeepAlive(d)
}

func TestWorkOfMeshesIsNotUnderstated(t *testing.T) {
	meshes := 0
	for seed := range uint64(10) {
		scene, d := rendertest.Random{Seed: seed}.New(), newDirect(t, Limits{}, newSoftware)
		for range 20 {
			f, err := scene.Next()
			must(t, err)
			must(t, drawing(d, f))
			for _, b := range f.Screen().Batches {
				for k, i := range b.Quads {
					if f.Quads[i].Features&render.Meshed == 0 || !has(d.session.store.frame.Quads, i) {
						continue
					}
					var reckoned load
					var triangle render.Triangle
					g, pixels := &f.Geometries[f.Details[i].Geometry], int64(0)
					must(t, d.session.store.checkMesh(&f.Details[i], b.Boxes[k], &reckoned))
					for n := range g.Triangles() {
						if q := &triangle.Quad; triangle.Set(g, &f.Quads[i], &f.Details[i], n) {
							pixels += area(image.Rect(0, 0, int(q.W), int(q.H)).Add(b.Anchor(q)).Intersect(b.Boxes[k].Rect()))
						}
					}
					meshes++
					if reckoned.work-reckoned.items*itemWork < pixels {
						t.Fatalf("seed %d: a mesh of %d pixels is reckoned as %+v", seed, pixels, reckoned)
					}
				}
			}
		}
	}
	if meshes == 0 {
		t.Error("the scenes had no mesh")
	}
}
