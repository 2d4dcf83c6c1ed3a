package drawable_test

import (
	"bytes"
	"errors"
	"image"
	"math"
	"runtime"
	"slices"
	"sync"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software"
)

func TestZeroVanishes(t *testing.T) {
	for _, p := range []props{{ScaleX: times(0)}, {ScaleY: times(0)}, {Opacity: times(0)}, {Opacity: times(-1)}, {Hidden: true}} {
		r := newRig(t)
		p.Image = r.image(filled(4, 4, red))
		r.sprite(id{}, p)
		r.sprite(r.group(id{}, p, drawable.Group{}), props{Image: p.Image})
		if f := r.frame(looking(8, 8)); f.Drawn != 0 || f.Culled != 2 || len(r.Faults()) != 0 {
			t.Errorf("%+v: %d drawn, %d culled, faults %v", p, f.Drawn, f.Culled, r.Faults())
		}
	}
}

func TestOneFaultNeverCostsTheFrame(t *testing.T) {
	nan := math.NaN()
	released := func(r rig) drawable.Image {
		h := r.image(filled(1, 1, red))
		r.ok(r.ReleaseImage(h))
		return h
	}
	pushed := func(p props) func(rig, drawable.Image) id {
		return func(r rig, img drawable.Image) id {
			d := r.sprite(id{}, props{Image: img})
			r.frame(looking(8, 8))
			p.Image = img
			r.refuses(r.Set(d, p), drawable.ErrInvalid, d.String())
			r.refuses(r.Set(d, p), drawable.ErrInvalid, d.String())
			return d
		}
	}
	for name, c := range map[string]struct {
		kind  error
		spoil func(r rig, img drawable.Image) id
	}{
		"position": {drawable.ErrInvalid, pushed(props{X: nan})},
		"depth":    {drawable.ErrInvalid, pushed(props{Z: math.Inf(1)})},
		"origin":   {drawable.ErrInvalid, pushed(props{OriginY: nan})},
		"scale":    {drawable.ErrInvalid, pushed(props{ScaleX: times(nan)})},
		"opacity":  {drawable.ErrInvalid, pushed(props{Opacity: times(nan)})},
		"tint":     {drawable.ErrInvalid, pushed(props{Tint: drawable.Tint{Amount: 101}})},
		"light":    {drawable.ErrInvalid, pushed(props{Light: -101})},
		"blend":    {drawable.ErrInvalid, pushed(props{Blend: render.BlendCount})},
		"overflow": {drawable.ErrInvalid, func(r rig, img drawable.Image) id { return r.sprite(id{}, props{Image: img, ScaleX: times(1e308)}) }},
		"image":    {drawable.ErrStale, func(r rig, _ drawable.Image) id { return r.sprite(id{}, props{Image: released(r)}) }},
		"tile":     {drawable.ErrStale, func(r rig, _ drawable.Image) id { return r.shape(id{}, props{}, tiles(2, 2, 4, released(r))) }},
		"mask":     {drawable.ErrStale, func(r rig, _ drawable.Image) id { return r.group(id{}, props{}, drawable.Group{Mask: released(r)}) }},
		"feedback": {drawable.ErrInvalid, func(r rig, _ drawable.Image) id { return r.sprite(id{}, props{Image: r.target(looking(1, 1))}) }},
		"borders": {drawable.ErrInvalid, func(r rig, img drawable.Image) id {
			return r.shape(id{}, props{Image: img}, drawable.NineSlice{Width: 8, Height: 8, Left: 3, Right: 3})
		}},
		"particle": {drawable.ErrInvalid, func(r rig, img drawable.Image) id {
			return r.shape(id{}, props{Image: img}, drawable.Particles{List: []drawable.Particle{{X: nan}}})
		}},
		"cells": {render.ErrLimit, func(r rig, img drawable.Image) id {
			return r.shape(id{}, props{Image: img, Scale: times(1e-6), Rotation: 5, Blend: render.Copy}, drawable.Repeat{Width: 1e9, Height: 1e9})
		}},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			img := r.image(filled(4, 4, red))
			r.sprite(id{}, props{Image: img, X: 4, Y: 4})
			bad := c.spoil(r, img)
			for range 3 {
				if got := inked(r.shot(looking(8, 8))); got != image.Rect(4, 4, 8, 8) {
					t.Errorf("%v is drawn, want only the sound sprite", got)
				}
				if faults := r.Faults(); len(faults) != 1 || faults[0].ID != bad || !errors.Is(faults[0], c.kind) {
					t.Errorf("faults are %v, want %v as %q", faults, bad, c.kind)
				}
				r.rebuild(looking(8, 8), 1)
			}
			r.ok(r.Set(bad, props{Hidden: true}))
			r.frame(looking(8, 8))
			if len(r.Faults()) != 0 {
				t.Errorf("faults remain: %v", r.Faults())
			}
		})
	}
}

func TestWrongLayersAreFaults(t *testing.T) {
	r := newRig(t)
	gone := r.AcquireGroup()
	r.ok(r.Release(gone))
	sprite := r.Acquire()
	nested := r.group(r.AcquireGroup(), props{}, drawable.Group{})
	v := view{Layers: []id{nested, gone, sprite}}
	r.frame(looking(8, 8, v, v))
	var got []id
	for _, f := range r.Faults() {
		got = append(got, f.ID)
	}
	if want := []id{gone, sprite, nested}; !slices.Equal(got, want) {
		t.Errorf("faults are %v, want one each for %v", r.Faults(), want)
	}
}

func TestMisuseIsRefused(t *testing.T) {
	r := newRig(t)
	outer, d := r.AcquireGroup(), r.Acquire()
	inner := r.group(outer, props{}, drawable.Group{})
	fixed := r.group(id{}, props{}, drawable.Group{Fixed: true})
	img, target := r.image(filled(4, 4, red)), r.target(looking(4, 4))
	r.ok(r.SetShape(d, drawable.Rect{Width: 1}))
	for mention, err := range map[string]error{
		"inside itself":       r.SetParent(outer, inner),
		"not a group":         r.SetParent(inner, d),
		"top level":           r.SetParent(fixed, outer),
		"parallax":            r.SetGroup(inner, drawable.Group{ParallaxX: times(2)}),
		"clip":                r.SetGroup(outer, drawable.Group{Clip: drawable.ClipTo(0, 0, math.Inf(1), 1)}),
		"cannot have a shape": r.SetShape(outer, drawable.Rect{}),
		"by value":            r.SetShape(d, &drawable.Rect{}),
		"negative":            r.SetShape(d, drawable.Rect{Width: -1}),
		"line":                r.SetShape(d, drawable.Line{X0: math.NaN()}),
		"border":              r.SetShape(d, drawable.NineSlice{Left: -1}),
		"offset":              r.SetShape(d, drawable.Repeat{OffsetX: math.NaN()}),
		"whole rows":          r.SetShape(d, drawable.Tiles{Columns: 2, Cells: make([]drawable.Tile, 3)}),
		"three corners":       r.SetShape(d, drawable.Mesh{Vertices: make([]drawable.Vertex, 4)}),
		"last vertex":         r.SetShape(d, drawable.Mesh{Vertices: make([]drawable.Vertex, 3), Indices: []uint32{0, 1, 3}}),
		"no tile":             r.SetTile(d, 0, 0, drawable.Tile{}),
		"nil":                 second(r.AddImage(nil)),
		"image: nil":          r.ReplaceImage(img, (*image.RGBA)(nil)),
		"only 4x4":            second(r.SubImage(img, image.Rect(0, 0, 5, 4))),
		"no pixels":           r.UpdateImage(target, image.Point{}, filled(1, 1, red)),
		"until a Snapshot":    second(r.Pixels(target)),
		"not a render target": r.Snapshot(img, software.Options{Plain: true}.New()),
		"view 1":              second(r.Frame(looking(4, 4, view{}, view{Zoom: times(math.NaN())}))),
	} {
		r.refuses(err, drawable.ErrInvalid, mention)
	}
	if r.Shape(d) != (drawable.Rect{Width: 1}) || r.Parent(inner) != outer || r.Parent(outer) != (id{}) {
		t.Error("a refused call changed something")
	}
	r.ok(r.SetParent(d, inner))
	r.ok(r.Release(outer))
	if !slices.Equal(r.IDs(), []id{fixed}) {
		t.Errorf("%v outlive their group", r.IDs())
	}
}

func TestLimitsAreRefusedBeforeMemoryIsTaken(t *testing.T) {
	r := newRig(t)
	img, d := r.image(filled(1, 1, red)), r.Acquire()
	var deepest id
	for range drawable.MaxGroupDepth {
		deepest = r.group(deepest, props{Opacity: times(0.99)}, drawable.Group{})
	}
	r.sprite(deepest, props{Image: img})
	pair := r.AcquireGroup()
	r.group(pair, props{}, drawable.Group{})
	if f := r.frame(looking(4, 4)); f.Drawn != 1 {
		t.Error("the deepest sprite is not drawn")
	}
	// The operating system gives these no memory until they are written to.
	sparks, corners := make([]drawable.Particle, drawable.MaxParts+1), make([]uint32, 3*drawable.MaxParts+3)

	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	wide, vast := image.Rect(-1, 0, 32767, 1), image.Rect(0, 0, 16384, 8193)
	r.refuses(second(r.AddImage(wide)), render.ErrLimit, "32767")
	r.refuses(second(r.AddImage(vast)), render.ErrLimit, "134217728")
	r.refuses(second(r.AddImage(image.NewUniform(red))), render.ErrLimit, "32767")
	r.refuses(second(r.AddImage(image.Rect(math.MinInt, 0, math.MaxInt, 1))), render.ErrLimit, "32767")
	r.refuses(r.ReplaceImage(img, vast), render.ErrLimit, "134217728")
	r.refuses(second(r.Frame(looking(16385, 1))), render.ErrLimit, "16384")
	r.refuses(second(r.AddTarget(looking(1, 16385))), render.ErrLimit, "16384")
	r.refuses(r.SetTarget(img, looking(16384, 16384)), render.ErrLimit, "134217728")
	r.refuses(r.SetParent(r.AcquireGroup(), deepest), render.ErrLimit, "256")
	r.refuses(r.SetParent(pair, r.Parent(deepest)), render.ErrLimit, "256")
	r.refuses(r.SetShape(d, drawable.Particles{List: sparks}), render.ErrLimit, "4194304")
	r.refuses(r.SetShape(d, drawable.Mesh{Vertices: make([]drawable.Vertex, 1), Indices: corners}), render.ErrLimit, "4194304")
	r.PretendLive(drawable.MaxDrawables - r.Usage().Live - 1)
	r.ok(r.Set(r.Acquire(), props{}))
	r.refuses(r.Set(r.Acquire(), props{}), render.ErrLimit, "16777216")
	r.refuses(r.SetGroup(r.AcquireGroup(), drawable.Group{}), render.ErrLimit, "16777216")
	runtime.ReadMemStats(&after)
	if after.TotalAlloc-before.TotalAlloc > 1<<20 {
		t.Errorf("the refusals took %d bytes", after.TotalAlloc-before.TotalAlloc)
	}
}

func TestParallelPushesEqualSerialOnes(t *testing.T) {
	const count, workers = 2000, 4
	s := looking(64, 64)
	run := func(spawn func(func()), wait func()) []byte {
		r := newRig(t)
		img := r.image(chart(5, 5, 0))
		ids := make([]id, count)
		for i := range ids {
			ids[i] = r.Acquire()
		}
		for round := range 6 {
			for w := range workers {
				spawn(func() {
					for i := w; i < count; i += workers {
						p := props{Image: img, X: float64((i*7 + round*i/9) % 300), Y: float64(i % 60), Z: float64(i * round % 17), Light: int8(round / 2)}
						if err := r.Set(ids[i], p); err != nil {
							t.Error(err)
						}
					}
				})
			}
			wait()
			r.rebuild(s, 2)
		}
		return r.shot(s).Pix
	}
	var group sync.WaitGroup
	if !bytes.Equal(run(group.Go, group.Wait), run(func(push func()) { push() }, func() {})) {
		t.Error("the pictures differ")
	}
}

func TestRequiresFollowsWhatIsDrawn(t *testing.T) {
	shaded := drawable.Mesh{Vertices: []drawable.Vertex{{}, {X: 8}, {Y: 8, Color: drawable.RGB(0, 0, 0)}}}
	for _, c := range []struct {
		want        render.Caps
		group, leaf props
		shape       drawable.Shape
	}{
		{leaf: props{X: 0.3, Opacity: times(0.5)}},
		{leaf: props{Filter: drawable.Linear}},
		{leaf: props{X: 99, Rotation: 5, Blend: render.Add}},
		{want: render.CapTransforms, leaf: props{Flip: drawable.FlipX}},
		{want: render.CapTransforms | render.CapLinearFilter, leaf: props{X: 0.3, Filter: drawable.Linear}},
		{want: render.CapColorEffects, leaf: props{Light: 9}},
		{want: render.CapBlendModes, leaf: props{Blend: render.Add}},
		{want: render.CapTargets, group: props{Opacity: times(0.5)}},
		{want: render.CapTransforms | render.CapTurnedClips, group: props{Rotation: 5}},
		{group: props{Rotation: 5}, leaf: props{X: 99}},
		{want: render.CapTransforms | render.CapMeshes | render.CapVertexColors, shape: shaded},
	} {
		r := newRig(t)
		c.leaf.Image = r.image(filled(4, 4, red))
		r.shape(r.group(id{}, c.group, drawable.Group{Clip: drawable.ClipTo(0, 0, 7, 7)}), c.leaf, c.shape)
		if got := r.frame(looking(8, 8)).Requires; got != c.want {
			t.Errorf("%+v requires %v", c, got)
		}
	}
}

func TestWhatWasSetIsReadBack(t *testing.T) {
	r := newRig(t)
	img := r.image(filled(8, 6, red))
	settings := drawable.Group{Clip: drawable.ClipTo(1, 2, 3, 4), Mask: img, MaskX: 5, Offstage: true}
	layer := r.group(id{}, props{}, settings)
	if got, ok := r.Group(layer); !ok || got != settings {
		t.Errorf("the group is %+v", got)
	}

	inner := r.part(r.part(img, image.Rect(1, 1, 7, 5)), image.Rect(1, 1, 4, 3))
	if got, _ := r.ImageInfo(inner); got != (drawable.ImageInfo{Width: 3, Height: 2, Whole: img, Rect: image.Rect(2, 2, 5, 4)}) {
		t.Errorf("the part of a part is %+v", got)
	}

	// Neither what went in nor what came out shares memory with the system.
	shown, grid := looking(4, 4, view{Layers: []id{layer}}), tiles(2, 1, 8, img)
	target, d := r.target(shown), r.shape(id{}, props{}, grid)
	for range 2 {
		shown.Views[0].Layers[0], grid.Cells[0].Image = id{}, drawable.Image{}
		shown, _ = r.Target(target)
		grid = r.Shape(d).(drawable.Tiles)
		if shown.Views[0].Layers[0] != layer || grid.Cells[0].Image != img {
			t.Errorf("the target is %+v and the shape %+v", shown, grid)
		}
	}
}

func TestTargetsInALoopAreAFault(t *testing.T) {
	r := newRig(t)
	var stages [3]id
	var targets [3]drawable.Image
	for i := range stages {
		stages[i] = r.group(id{}, props{}, drawable.Group{Offstage: true})
		targets[i] = r.target(looking(4, 4, view{Layers: stages[i : i+1]}))
	}
	r.sprite(stages[0], props{Image: targets[1], X: 1})
	r.sprite(stages[1], props{Image: targets[2], X: 1})
	r.shape(stages[2], props{}, drawable.Rect{Width: 1, Height: 1})
	closing := r.sprite(stages[2], props{Image: targets[0]})
	r.sprite(id{}, props{Image: targets[0]})
	f := r.frame(looking(4, 4))
	r.wellFormed(f)
	if got, faults := inked(r.draw(f)), r.Faults(); got != image.Rect(2, 0, 3, 1) || len(faults) != 1 || faults[0].ID != closing {
		t.Errorf("%v is drawn, with faults %v", got, faults)
	}
}

func TestAFrameCanBeDrawnDuringEdits(t *testing.T) {
	h := newHistory(t, drawable.Options{}, 0)
	for range 20 {
		f := h.frame(h.screen)
		want, during := h.draw(f), make(chan *image.RGBA)
		go func() {
			shot, _ := render.Screenshot(software.Options{Plain: true}.New(), f)
			during <- shot
		}()
		for range 10 {
			h.step()
		}
		if got := <-during; got == nil || !bytes.Equal(got.Pix, want.Pix) {
			t.Fatalf("frame %d changed while it was drawn", f.Seq)
		}
	}
}

func TestMoveIsSetWithTheOtherPropsKept(t *testing.T) {
	r := newRig(t)
	want := props{Image: r.image(filled(2, 2, red)), Z: 3, Rotation: 90}
	d := r.shape(id{}, want, nil)
	for _, x := range []float64{5, math.NaN(), 7} {
		want.X, want.Y, want.Z = x, 2, -1
		err := r.Move(d, x, 2, -1)
		if math.IsNaN(x) {
			r.refuses(err, drawable.ErrInvalid, "finite")
			continue
		}
		if got, _ := r.Props(d); err != nil || got != want || r.frame(looking(8, 8)).Drawn != 1 {
			t.Errorf("the props are %+v (%v), want %+v, and drawn", got, err, want)
		}
	}
	r.ok(r.Release(d))
	r.refuses(r.Move(d, 1, 1, 0), drawable.ErrStale, "released")
}
