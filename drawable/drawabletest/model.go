package drawabletest

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/multiplane2d/multiplane/drawable"
)

// model is what a registry should hold, kept in the plainest way.
type model struct {
	registry    Registry
	generations int // 0 if no history is long enough to use them up

	ids    []drawable.ID // all that were ever given out, in order
	live   map[drawable.ID]drawable.Props
	images []drawable.Image
	width  map[drawable.Image]int // of the live ones, and different for each

	refused []drawable.ID // the stale ids that were pushed to since the last frame

	uses    map[int]int // how many ids each slot has given out
	retired int
	peak    int
}

func newModel(r Registry, generations uint32) *model {
	return &model{
		registry: r, generations: int(generations),
		ids: []drawable.ID{{}}, images: []drawable.Image{{}},
		live: map[drawable.ID]drawable.Props{}, width: map[drawable.Image]int{}, uses: map[int]int{},
	}
}

func (m *model) play(history []step) error {
	for i, s := range slices.Concat([]step{{Do: addImage}}, history, []step{{Do: frame}}) {
		if err := cmp.Or(m.apply(s), m.compare()); err != nil {
			return fmt.Errorf("step %d, %s: %w", i, s.Do, err)
		}
	}
	return nil
}

func (m *model) apply(s step) error {
	which := len(m.ids) - 1 - s.Which%len(m.ids)
	id, img := m.ids[which], m.images[len(m.images)-1-s.Image%len(m.images)]
	_, alive := m.live[id]
	switch s.Do {
	case acquire:
		return m.acquire()
	case release:
		delete(m.live, id)
		if alive && m.uses[id.Slot()] == m.generations {
			m.retired++
		}
		return staleUnless(alive, id, m.registry.Release(id))
	case set:
		// X tells the drawables apart in a frame.
		p := drawable.Props{Image: img, X: float64(which), Z: float64(s.Z), Tie: int32(s.Tie)}
		if alive {
			m.live[id] = p
		} else {
			m.refused = append(m.refused, id)
		}
		return staleUnless(alive, id, m.registry.Set(id, p))
	case addImage:
		return m.addImage()
	case releaseImage:
		_, alive := m.width[img]
		delete(m.width, img)
		return staleUnless(alive, img, m.registry.ReleaseImage(img))
	default:
		return m.compareFrame()
	}
}

func staleUnless(alive bool, handle fmt.Stringer, err error) error {
	switch {
	case !alive && err == nil:
		return fmt.Errorf("%v is stale and was accepted", handle)
	case !alive && errors.Is(err, drawable.ErrStale):
		return nil
	}
	return err
}

func (m *model) acquire() error {
	id, free := m.registry.Acquire(), len(m.uses)-len(m.live)-m.retired
	switch used := m.uses[id.Slot()]; {
	case slices.Contains(m.ids, id):
		return fmt.Errorf("%v was given out before", id)
	case used == 0 && free > 0:
		return fmt.Errorf("%v took a new slot while %d were free", id, free)
	case used > 0 && used == m.generations:
		return fmt.Errorf("%v took a slot that should have retired", id)
	}
	m.ids, m.live[id] = append(m.ids, id), drawable.Props{}
	m.uses[id.Slot()]++
	m.peak = max(m.peak, len(m.live))
	return nil
}

func (m *model) addImage() error {
	h, err := m.registry.AddImage(image.Rect(0, 0, len(m.images), 1))
	if err == nil && slices.Contains(m.images, h) {
		return fmt.Errorf("%v was given out before", h)
	}
	m.width[h] = len(m.images)
	m.images = append(m.images, h)
	return err
}

func (m *model) compare() error {
	for _, id := range m.ids {
		want, alive := m.live[id]
		got, err := m.registry.Props(id)
		if err := staleUnless(alive, id, err); err != nil {
			return err
		}
		if m.registry.Alive(id) != alive {
			return fmt.Errorf("Alive(%v) should be %v", id, alive)
		}
		if got != want {
			return fmt.Errorf("%v has props %+v, want %+v", id, got, want)
		}
	}
	got, want := m.registry.Usage(), drawable.Usage{Live: len(m.live), Slots: len(m.uses), Retired: m.retired}
	if got != want || got.Slots > m.peak+got.Retired {
		return fmt.Errorf("usage is %+v, want %+v, after a peak of %d live", got, want, m.peak)
	}
	return nil
}

// sprite is enough of a quad to tell whose it is and which image it shows.
type sprite struct{ x, width int }

func (m *model) compareFrame() error {
	f, err := m.registry.Frame(drawable.Screen{Width: len(m.ids), Height: 1})
	if err != nil {
		return err
	}
	var got, want []sprite
	for _, b := range f.Screen().Batches {
		for _, i := range b.Quads {
			got = append(got, sprite{b.Anchor(&f.Quads[i]).X, f.Images[f.Quads[i].Image].Width})
		}
	}
	order := slices.Clone(m.ids)
	slices.SortStableFunc(order, func(a, b drawable.ID) int {
		return cmp.Or(cmp.Compare(m.live[a].Z, m.live[b].Z), cmp.Compare(m.live[a].Tie, m.live[b].Tie))
	})
	faults := m.registry.Faults()
	refused := m.refused
	m.refused = nil
	for _, id := range order {
		p := m.live[id]
		width, drawn := m.width[p.Image]
		if drawn {
			want = append(want, sprite{int(p.X), width})
		}
		reported := slices.ContainsFunc(faults, func(f drawable.Fault) bool { return f.ID == id && errors.Is(f, drawable.ErrStale) })
		if stale := !drawn && p.Image != (drawable.Image{}) || slices.Contains(refused, id); reported != stale {
			return fmt.Errorf("the faults are %v, and whether %v shows a stale image or was pushed to when stale is %v", faults, id, stale)
		}
	}
	if !slices.Equal(got, want) {
		return fmt.Errorf("the frame's order is %+v, want %+v", got, want)
	}
	return nil
}
