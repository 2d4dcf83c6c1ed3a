package drawabletest

import (
	"image"
	"strings"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
)

func TestSystem(t *testing.T) { Run(t, drawable.Options.NewSystem) }

func TestPlainSystem(t *testing.T) {
	Run(t, func(o drawable.Options) *drawable.System {
		o.Plain = true
		return o.NewSystem()
	})
}

// Registries with the faults that the harness is there to find.
type (
	forgiving   struct{ *drawable.System } // accepts a second release
	trespassing struct{ *drawable.System } // pushes by slot alone
	hoarding    struct{ *drawable.System } // takes a slot too many
	dirty       struct{ *drawable.System } // hands out used props
	slotOrdered struct{ *drawable.System } // breaks ties by slot
	careless    struct{ *drawable.System } // accepts stale images
	silent      struct{ *drawable.System } // reports no faults
	oneImage    struct {
		*drawable.System
		image drawable.Image
	}
)

func (r forgiving) Release(id drawable.ID) error {
	_ = r.System.Release(id)
	return nil
}

func (r trespassing) Set(id drawable.ID, p drawable.Props) error {
	for _, owner := range r.IDs() {
		if owner.Slot() == id.Slot() {
			_ = r.System.Set(owner, p)
		}
	}
	return r.System.Set(id, p)
}

func (r hoarding) Acquire() drawable.ID {
	if u := r.Usage(); u.Live < u.Slots {
		defer func(held drawable.ID) { _ = r.Release(held) }(r.System.Acquire())
	}
	return r.System.Acquire()
}

func (r dirty) Acquire() drawable.ID {
	before, id := r.Usage(), r.System.Acquire()
	if r.Usage().Slots == before.Slots {
		_ = r.Set(id, drawable.Props{Hidden: true})
	}
	return id
}

func (r slotOrdered) Frame(screen drawable.Screen) (*render.Frame, error) {
	for _, id := range r.IDs() {
		p, _ := r.Props(id)
		defer func(p drawable.Props) { _ = r.Set(id, p) }(p)
		p.Tie = p.Tie<<16 + int32(id.Slot())
		_ = r.Set(id, p)
	}
	return r.System.Frame(screen)
}

func (r careless) ReleaseImage(h drawable.Image) error {
	_ = r.System.ReleaseImage(h)
	return nil
}

func (silent) Faults() []drawable.Fault { return nil }

func (r *oneImage) AddImage(img image.Image) (h drawable.Image, err error) {
	if r.image == h {
		r.image, err = r.System.AddImage(img)
	}
	return r.image, err
}

func TestHarnessFindsFaults(t *testing.T) {
	for _, c := range []struct {
		complaint string
		wrap      func(*drawable.System) Registry
	}{
		{"release: drawable", func(s *drawable.System) Registry { return forgiving{s} }},
		{"set: drawable", func(s *drawable.System) Registry { return trespassing{s} }},
		{"took a new slot", func(s *drawable.System) Registry { return hoarding{s} }},
		{"Hidden:true", func(s *drawable.System) Registry { return dirty{s} }},
		{"the frame's order", func(s *drawable.System) Registry { return slotOrdered{s} }},
		{"release image: image", func(s *drawable.System) Registry { return careless{s} }},
		{"shows a stale image", func(s *drawable.System) Registry { return silent{s} }},
		{"given out before", func(s *drawable.System) Registry { return &oneImage{System: s} }},
		{"Retired:1", func(*drawable.System) Registry { return drawable.NewSystem() }},
	} {
		err := checkSeeded(func(history []step) error {
			return newModel(c.wrap(drawable.Options{Generations: 3}.NewSystem()), 3).play(history)
		})
		if err == nil || !strings.Contains(err.Error(), c.complaint) {
			t.Errorf("got %v, want a complaint with %q", err, c.complaint)
		}
	}
}
