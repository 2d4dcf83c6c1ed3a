package gameobj

import (
	"image"
	"slices"
	"time"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
)

// ElementState is the saved form of any element. Each kind uses the fields that it has.
// Images and items are places in a [Catalog], counted from 1.
type ElementState struct {
	Name    string         `json:",omitzero"`
	X, Y, Z float64        `json:",omitzero"`
	Look    LookState      `json:",omitzero"`
	Image   int            `json:",omitzero"`
	Text    string         `json:",omitzero"`
	Playing AnimationState `json:",omitzero"`
	Body    BodyState      `json:",omitzero"`
	Walk    WalkState      `json:",omitzero"`
	Speech  SpeechState    `json:",omitzero"`
	Hotspot image.Point    `json:",omitzero"`

	Bounds        image.Rectangle `json:",omitzero"`
	Disabled      bool            `json:",omitzero"`
	Value, Scroll float64         `json:",omitzero"`
	Selected      int             `json:",omitzero"`
	Rows          []string        `json:",omitempty"`
	Items         []int           `json:",omitempty"`
	Controls      []ElementState  `json:",omitempty"`
}

// LookState is the saved form of a [Look].
type LookState struct {
	Scale, Opacity      float64
	Anchor, Pivot       *[2]float64     `json:",omitzero"`
	Offset              image.Point     `json:",omitzero"`
	Rotation            float64         `json:",omitzero"`
	Flip                drawable.Flip   `json:",omitzero"`
	Filter              drawable.Filter `json:",omitzero"`
	Lighting            Lighting        `json:",omitzero"`
	Blend               render.Blend    `json:",omitzero"`
	Hidden, Passthrough bool            `json:",omitzero"`
}

// BodyState is the saved form of a [Body]'s own fields.
type BodyState struct {
	Zoom                                                int
	Footprint                                           image.Rectangle `json:",omitzero"`
	FixedBaseline, Solid                                bool            `json:",omitzero"`
	IgnoresScaling, IgnoresLighting, IgnoresWalkBehinds bool            `json:",omitzero"`
}

// WalkState is how far a character has got with its walk, or its rest.
type WalkState struct {
	Facing                 Direction
	Speed, SpeedY          float64       `json:",omitzero"`
	HeadingX, HeadingY     float64       `json:",omitzero"`
	Goal                   image.Point   `json:",omitzero"`
	Route                  []image.Point `json:",omitempty"`
	Steps                  int           `json:",omitzero"`
	Moved, Cornered        bool          `json:",omitzero"`
	Stride, Turning, Stood time.Duration `json:",omitzero"`
}

// SpeechState is how far a line has got.
type SpeechState struct {
	Line             string
	Elapsed, Spoken  time.Duration
	Revealed, Placed bool
	Place            image.Point
}

// AnimationState is a loop that is playing, and how far it has got.
type AnimationState struct {
	Frames  []FrameState
	Elapsed time.Duration
	Repeats bool
}

// FrameState is the saved form of a [Frame].
type FrameState struct {
	Image    int
	Duration time.Duration
	Flip     drawable.Flip `json:",omitzero"`
	Offset   image.Point   `json:",omitzero"`
}

// Save returns the state of one element, such as a character who is not on the stage.
func (c Catalog) Save(e Element) ElementState {
	state := ElementState{Name: e.name()}
	e.exchange(exchange{Catalog: c}, &state)
	return state
}

// Restore puts one element back as it was. A character that was walking should be in its
// room first, since leaving a room ends a walk.
func (c Catalog) Restore(e Element, state ElementState) {
	e.exchange(exchange{Catalog: c, restoring: true}, &state)
}

func (x exchange) anchor(live *Anchor, saved **[2]float64) {
	switch {
	case x.restoring && *saved == nil:
		*live = Anchor{}
	case x.restoring:
		*live = AnchorAt((*saved)[0], (*saved)[1])
	case live.set:
		*saved = &[2]float64{live.x, live.y}
	}
}

func (x exchange) look(l *Look, state *LookState) {
	x.factor(&l.Scale, &state.Scale)
	x.factor(&l.Opacity, &state.Opacity)
	x.anchor(&l.Anchor, &state.Anchor)
	x.anchor(&l.Pivot, &state.Pivot)
	carry(x, &l.Offset, &state.Offset)
	carry(x, &l.Rotation, &state.Rotation)
	carry(x, &l.Flip, &state.Flip)
	carry(x, &l.Filter, &state.Filter)
	carry(x, &l.Lighting, &state.Lighting)
	carry(x, &l.Blend, &state.Blend)
	carry(x, &l.Hidden, &state.Hidden)
	carry(x, &l.Passthrough, &state.Passthrough)
}

func (x exchange) animation(a *animation, state *AnimationState) {
	if x.restoring && slices.ContainsFunc(state.Frames, func(f FrameState) bool { return f.Image < 0 }) {
		// The catalog lacked its images, so only a loop that the game has started again can go on.
		a.elapsed = state.Elapsed
		return
	}
	if x.restoring {
		a.loop = make(Loop, len(state.Frames))
	} else if a.Playing() {
		state.Frames = make([]FrameState, len(a.loop))
	}
	for i := range a.loop {
		live, saved := &a.loop[i], &state.Frames[i]
		carryListed(x, x.Images, &live.Image, &saved.Image)
		carry(x, &live.Duration, &saved.Duration)
		carry(x, &live.Flip, &saved.Flip)
		carry(x, &live.Offset, &saved.Offset)
	}
	carry(x, &a.elapsed, &state.Elapsed)
	carry(x, &a.repeats, &state.Repeats)
}

func (b *Body) exchange(x exchange, state *ElementState) {
	carry(x, &b.X, &state.X)
	carry(x, &b.Y, &state.Y)
	carry(x, &b.Baseline, &state.Z)
	x.look(&b.Look, &state.Look)
	x.animation(&b.animation, &state.Playing)
	carry(x, &b.zoom, &state.Body.Zoom)
	carry(x, &b.Footprint, &state.Body.Footprint)
	carry(x, &b.FixedBaseline, &state.Body.FixedBaseline)
	carry(x, &b.Solid, &state.Body.Solid)
	carry(x, &b.IgnoresScaling, &state.Body.IgnoresScaling)
	carry(x, &b.IgnoresLighting, &state.Body.IgnoresLighting)
	carry(x, &b.IgnoresWalkBehinds, &state.Body.IgnoresWalkBehinds)
}

func (o *Object) exchange(x exchange, state *ElementState) {
	o.Body.exchange(x, state)
	carryListed(x, x.Images, &o.Image, &state.Image)
}

func (c *Character) exchange(x exchange, state *ElementState) {
	c.Body.exchange(x, state)
	walk := &state.Walk
	carry(x, &c.Facing, &walk.Facing)
	carry(x, &c.Speed, &walk.Speed)
	carry(x, &c.SpeedY, &walk.SpeedY)
	carry(x, &c.heading.x, &walk.HeadingX)
	carry(x, &c.heading.y, &walk.HeadingY)
	carry(x, &c.goal, &walk.Goal)
	carrySlice(x, &c.route, &walk.Route)
	carry(x, &c.steps, &walk.Steps)
	carry(x, &c.moved, &walk.Moved)
	carry(x, &c.cornered, &walk.Cornered)
	carry(x, &c.stride, &walk.Stride)
	carry(x, &c.turning, &walk.Turning)
	carry(x, &c.stood, &walk.Stood)
	if c.Voice == nil && state.Speech.Line != "" {
		c.Voice = &Speech{Speaker: c}
	}
	if c.Voice != nil {
		c.Voice.exchangeLine(x, &state.Speech)
	}
}

func (o *Overlay) exchange(x exchange, state *ElementState) {
	carry(x, &o.X, &state.X)
	carry(x, &o.Y, &state.Y)
	carry(x, &o.Z, &state.Z)
	carry(x, &o.Text, &state.Text)
	carryListed(x, x.Images, &o.Image, &state.Image)
	x.look(&o.Look, &state.Look)
	x.animation(&o.animation, &state.Playing)
}

func (c *Cursor) exchange(x exchange, state *ElementState) {
	carry(x, &c.Hotspot, &state.Hotspot)
	carryListed(x, x.Images, &c.Image, &state.Image)
	x.look(&c.Look, &state.Look)
	x.animation(&c.animation, &state.Playing)
}

func (s *Speech) exchange(x exchange, state *ElementState) { s.exchangeLine(x, &state.Speech) }

func (s *Speech) exchangeLine(x exchange, state *SpeechState) {
	carry(x, &s.line, &state.Line)
	carry(x, &s.elapsed, &state.Elapsed)
	carry(x, &s.spoken, &state.Spoken)
	carry(x, &s.revealed, &state.Revealed)
	carry(x, &s.placed, &state.Placed)
	carry(x, &s.place, &state.Place)
	s.painted = s.painted && !x.restoring
}

func (w *Widget) exchange(x exchange, state *ElementState) {
	carry(x, &w.Bounds, &state.Bounds)
	carry(x, &w.Z, &state.Z)
	carry(x, &w.Disabled, &state.Disabled)
	carryListed(x, x.Images, &w.Panel.Image, &state.Image)
	x.look(&w.Look, &state.Look)
}

func (g *GUI) exchange(x exchange, state *ElementState) {
	g.Widget.exchange(x, state)
	exchangeAll(x, g.controls.members(), &state.Controls)
}

func (l *Label) exchange(x exchange, state *ElementState) {
	l.Widget.exchange(x, state)
	carry(x, &l.Text, &state.Text)
}

func (b *TextBox) exchange(x exchange, state *ElementState) {
	b.Widget.exchange(x, state)
	carry(x, &b.Text, &state.Text)
}

func (s *Slider) exchange(x exchange, state *ElementState) {
	s.Widget.exchange(x, state)
	carry(x, &s.Value, &state.Value)
}

func (l *List) exchange(x exchange, state *ElementState) {
	l.Widget.exchange(x, state)
	carry(x, &l.Scroll, &state.Scroll)
	carry(x, &l.Selected, &state.Selected)
	carrySlice(x, &l.Items, &state.Rows)
}

func (v *Inventory) exchange(x exchange, state *ElementState) {
	v.Widget.exchange(x, state)
	carry(x, &v.Scroll, &state.Scroll)
	if x.restoring {
		v.Items, v.Selected = make([]*Item, len(state.Items)), nil
	} else {
		state.Items = make([]int, len(v.Items))
	}
	carryListed(x, x.Items, &v.Selected, &state.Selected)
	for i := range v.Items {
		carryListed(x, x.Items, &v.Items[i], &state.Items[i])
	}
}
