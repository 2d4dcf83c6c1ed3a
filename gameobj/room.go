package gameobj

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"
	"time"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/gameobj/internal/route"
	"github.com/multiplane2d/multiplane/render"
)

// ErrClosed is matched when a room or a stage is used after its Close.
var ErrClosed = errors.New("room or stage is closed")

// Scenery is the pictures and masks that a room is made from. Only one background
// is required. The room keeps no reference to any of it.
//
// A walk-behind is a sprite that is cut from each background, so the background should be opaque there.
// Walkable pixels join at their sides, and not at their corners.
type Scenery struct {
	// Backgrounds is the frames of the background, all of one size, which is the room's.
	Backgrounds []image.Image
	// WalkBehinds marks the parts of the background that things can go behind.
	WalkBehinds Mask
	// Walkable marks where characters can go, which is every area but 0. If it has
	// no other area, they can go anywhere in the room.
	Walkable Mask
	// Regions marks where things are lit alike.
	Regions Mask
	// Hotspots marks the parts of the background that the player can point at.
	Hotspots Mask
}

// A Room is a background and the things that stand before it. Changes to its
// fields show after the next [Room.Update].
type Room struct {
	// Background is the frame that shows, counted round the Scenery's.
	Background int
	// BackgroundDuration is how long each frame shows. At 0 they do not cycle.
	BackgroundDuration time.Duration

	// Baselines is the depth of each walk-behind, which hides the things whose own
	// is less. It starts as the y just below the walk-behind's lowest pixel.
	Baselines [256]float64
	// Areas describes each area of the walkable mask.
	Areas [256]Area
	// Regions lights the things that stand on each area of the region mask.
	Regions [256]Lighting
	// Ambient, unless it is zero, takes the place of every region's lighting.
	// Neither changes the background.
	Ambient   Lighting
	Anchoring Anchoring
	// Hotspots names each area of the hotspot mask.
	Hotspots [256]string
	// WalkToPoints is where to stand to use each hotspot, or zero. See [Room.Approach].
	WalkToPoints [256]image.Point
	// Edges has the lines at which a character leaves the room. See [Room.EdgeAt].
	Edges image.Rectangle
	// Pace multiplies the speed of every character in the room.
	Pace drawable.Factor
	// Smooth draws things and cameras between pixels too, for a game that uses a zoom,
	// or the engine's FullResolution or Interpolate. Order, areas and regions still go by whole pixels.
	Smooth bool
	// HitsByBox lets the pointer hit a thing's clear pixels too.
	HitsByBox bool

	sys    *drawable.System
	layer  drawable.ID
	size   image.Point
	images []drawable.Image
	things family[Thing]

	backdrop    scenePart
	walkBehinds []scenePart
	shown       time.Duration // for how long the background's frame has

	walkable, regions grid
	hotspots          grid
	areaBoxes         [256]image.Rectangle
	roams             bool // the walkable mask is all area 0
	search            route.Search
	trail             []image.Point
	obstacles         obstacles
	updating          bool
}

// NewRoom makes a room in a new layer of sys, with its top left corner at (0, 0).
func NewRoom(sys *drawable.System, scenery Scenery) (*Room, error) {
	size, err := scenery.size()
	if err != nil {
		return nil, err
	}
	r := &Room{sys: sys, size: size}
	r.walkable, err = newGrid(scenery.Walkable, size)
	if err != nil {
		return nil, fmt.Errorf("walkable mask: %w", err)
	}
	r.regions, err = newGrid(scenery.Regions, size)
	if err != nil {
		return nil, fmt.Errorf("region mask: %w", err)
	}
	r.hotspots, err = newGrid(scenery.Hotspots, size)
	if err != nil {
		return nil, fmt.Errorf("hotspot mask: %w", err)
	}
	walkBehinds, err := newGrid(scenery.WalkBehinds, size)
	if err != nil {
		return nil, fmt.Errorf("walk-behind mask: %w", err)
	}
	r.areaBoxes = r.walkable.boxes()
	r.roams = !slices.ContainsFunc(r.areaBoxes[1:], func(box image.Rectangle) bool { return !box.Empty() })
	if scenery.Walkable.IDs == nil {
		r.areaBoxes[0] = r.Bounds() // so that area 0 can be graded over the whole room
	}

	r.layer = sys.AcquireGroup()
	r.things.home = home{sys: sys, group: r.layer, room: r}
	if err := r.build(scenery.Backgrounds, &walkBehinds); err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

func (s *Scenery) size() (image.Point, error) {
	if len(s.Backgrounds) == 0 || slices.Contains(s.Backgrounds, nil) {
		return image.Point{}, errors.New("the scenery lacks a background")
	}
	size := s.Backgrounds[0].Bounds().Size()
	for i, frame := range s.Backgrounds {
		if other := frame.Bounds().Size(); other != size {
			return size, fmt.Errorf("background %d is %dx%d, but the first is %dx%d", i, other.X, other.Y, size.X, size.Y)
		}
	}
	return size, checkRoomSize(size)
}

func checkRoomSize(size image.Point) error {
	if size.X < 1 || size.Y < 1 {
		return errors.New("the background is empty")
	}
	return render.CheckImageSize(size.X, size.Y)
}

// Bounds returns the room's rectangle. Nothing of it is drawn outside.
func (r *Room) Bounds() image.Rectangle { return image.Rectangle{Max: r.size} }

// Layer returns the group that holds the room's drawables. Its Props are the
// game's, to order, hide or fade the room as a whole.
//
// With no stage, two open rooms are both drawn, unless one's layer is hidden or the view names its
// Layers.
func (r *Room) Layer() drawable.ID { return r.layer }

// fractionOf returns how far from its nearest pixel a point is drawn.
func (r *Room) fractionOf(p vec) vec {
	if !r.Smooth {
		return vec{}
	}
	return p.minus(vecOf(p.pixel()))
}

func (r *Room) closed() bool { return !r.sys.Alive(r.layer) }

// AddImage is [drawable.System.AddImage] for an image that is released with the room.
func (r *Room) AddImage(img image.Image) (drawable.Image, error) {
	if r.closed() {
		return drawable.Image{}, ErrClosed
	}
	handle, err := r.sys.AddImage(img)
	if err == nil {
		r.images = append(r.images, handle)
	}
	return handle, err
}

// Acquire returns a bare drawable that is released with the room, for particles
// and the like. The game pushes its Props, whose Z competes with the baselines.
func (r *Room) Acquire() (drawable.ID, error) {
	if r.closed() {
		return drawable.ID{}, ErrClosed
	}
	id := r.sys.Acquire()
	return id, r.sys.SetParent(id, r.layer)
}

// Add puts things in the room, taking them out of any other.
func (r *Room) Add(things ...Thing) error {
	if r.closed() {
		return ErrClosed
	}
	return r.things.add(things)
}

// Remove takes a thing out of the room, if it is there, and releases its drawables.
func (r *Room) Remove(t Thing) { r.things.remove(t) }

// Things returns the room's things in the order they were added.
func (r *Room) Things() []Thing { return slices.Clone(r.things.members()) }

// Update moves the room's animations and walks on by dt, and pushes everything
// to the system. With a dt of 0 it only pushes. A thing that cannot be drawn is
// left out, and the rest are updated all the same. The error names the first.
func (r *Room) Update(dt time.Duration) error {
	if r.closed() {
		return ErrClosed
	}
	dt = max(dt, 0)
	r.updating = true
	defer func() { r.updating, r.obstacles.current = false, false }()
	return cmp.Or(r.updateScenery(dt), r.things.update(dt))
}

// Close releases every id and image that the room took. Its things are left in
// no room, and can be added to another. Closing twice does no harm.
func (r *Room) Close() {
	r.things.clear()
	// These fail only for what the game released already.
	_ = r.sys.Release(r.layer)
	for _, img := range r.images {
		_ = r.sys.ReleaseImage(img)
	}
	r.images, r.search, r.trail, r.obstacles = nil, route.Search{}, nil, obstacles{}
}
