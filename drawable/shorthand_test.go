package drawable_test

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
)

func TestShortFormsEqualLongOnes(t *testing.T) {
	short, long := newRig(t), newRig(t)
	g := short.AddGroup(id{}, props{X: 3, Scale: times(2), Color: drawable.ColorOf(color.RGBA{R: 64, A: 128})})
	img := short.image(chart(6, 4, 9))
	short.Add(g, props{Image: img, Scale: times(1.5), ScaleY: times(-1), Y: 9})
	short.ok(short.SetHidden(short.Add(g, props{Image: img}), true))
	stretched := drawable.Particle{X: 12, Scale: times(2), ScaleX: times(1.5), Rotation: 20, Flip: drawable.FlipX}
	short.shape(id{}, props{Image: img, OriginX: 0.25}, drawable.Particles{List: []drawable.Particle{stretched}})

	g = long.group(id{}, props{X: 3, ScaleX: times(2), ScaleY: times(2), Color: drawable.RGBA(127, 0, 0, 128)}, drawable.Group{})
	img = long.image(chart(6, 4, 9))
	long.sprite(g, props{Image: img, ScaleX: times(1.5), ScaleY: times(-1.5), Y: 9})
	long.sprite(id{}, props{Image: img, OriginX: 0.25, X: 12, ScaleX: times(3), ScaleY: times(2), Rotation: 20, Flip: drawable.FlipX})

	if got := short.shot(looking(32, 32)); inked(got).Empty() || !bytes.Equal(got.Pix, long.shot(looking(32, 32)).Pix) {
		t.Error("the pictures differ")
	}
}

func TestViewsAddAndLeaveOutLayers(t *testing.T) {
	r := newRig(t)
	var layers [3]id
	for i := range layers {
		layers[i] = r.group(id{}, props{}, drawable.Group{Offstage: i == 2})
		r.shape(layers[i], props{X: float64(i)}, drawable.Rect{Width: 1, Height: 1})
	}
	for _, c := range []struct {
		view
		want image.Rectangle
	}{
		{view{}, image.Rect(0, 0, 2, 1)},
		{view{Except: layers[:1]}, image.Rect(1, 0, 2, 1)},
		{view{Also: layers[2:]}, image.Rect(0, 0, 3, 1)},
		{view{Layers: layers[:2], Also: layers[2:], Except: layers[:1]}, image.Rect(1, 0, 3, 1)},
	} {
		if got := inked(r.shot(looking(4, 1, c.view))); got != c.want {
			t.Errorf("%+v shows %v", c.view, got)
		}
	}
	if e := r.Explain(looking(4, 1, view{Except: layers[:1]}), layers[0]); e.Cause != drawable.NotInLayers {
		t.Errorf("a layer that is left out: %v", e)
	}
}

func TestRefusedPushesReachFaultsOnce(t *testing.T) {
	r := newRig(t)
	gone, d, hidden := r.Acquire(), r.Acquire(), r.AddGroup(id{}, props{Hidden: true})
	material := must(r.AddMaterial(r.dimmer()))
	r.ok(r.Release(gone))
	r.frame(looking(4, 4))
	for name, c := range map[string]struct {
		push func()
		kind error
	}{
		"Set":        {func() { _ = r.Set(gone, props{}) }, drawable.ErrStale},
		"Move":       {func() { _ = r.Move(gone, 1, 2, 3) }, drawable.ErrStale},
		"SetHidden":  {func() { _ = r.SetHidden(gone, true) }, drawable.ErrStale},
		"Add":        {func() { r.Add(gone, props{}) }, drawable.ErrStale},
		"AddGroup":   {func() { r.AddGroup(d, props{}) }, drawable.ErrInvalid},
		"SetShape":   {func() { _ = r.SetShape(d, drawable.Rect{Width: -1}) }, drawable.ErrInvalid},
		"SetParent":  {func() { _ = r.SetParent(hidden, hidden) }, drawable.ErrInvalid},
		"SetGroup":   {func() { _ = r.SetGroup(hidden, drawable.Group{Compose: 9}) }, drawable.ErrInvalid},
		"SetTile":    {func() { _ = r.SetTile(d, 0, 0, drawable.Tile{}) }, drawable.ErrInvalid},
		"SetParam":   {func() { _ = r.SetParam(material, "unknown", 1) }, drawable.ErrInvalid},
		"NaN hidden": {func() { _ = r.Release(r.Add(hidden, props{X: math.NaN(), Blend: render.Add})) }, drawable.ErrInvalid},
	} {
		c.push()
		if name != "NaN hidden" {
			c.push()
		}
		r.frame(looking(4, 4))
		if faults := r.Faults(); len(faults) != 1 || !errors.Is(faults[0], c.kind) {
			t.Errorf("%s: the faults are %v", name, faults)
		}
		r.frame(looking(4, 4))
		if len(r.Faults()) != 0 {
			t.Errorf("%s: the next frame has %v too", name, r.Faults())
		}
	}
	if live := r.IDs(); !slices.Equal(live, []id{d, hidden}) {
		t.Errorf("%v are live", live)
	}
}

func TestOnReleaseRunsOnceWithTheSystemWhole(t *testing.T) {
	r := newRig(t)
	g := r.AcquireGroup()
	d, follower, calls := r.Add(r.AddGroup(g, props{}), props{}), r.Acquire(), 0
	r.ok(r.OnRelease(d, func() {
		calls++
		if r.Alive(g) {
			t.Error("the group is still live")
		}
		r.ok(r.Release(follower))
	}))
	r.ok(r.Release(g))
	for _, reused := range []id{r.Acquire(), r.Acquire(), r.Acquire(), r.Acquire()} {
		r.ok(r.Release(reused))
	}
	if calls != 1 || r.Usage().Live != 0 {
		t.Errorf("%d calls, and %d live", calls, r.Usage().Live)
	}
}
