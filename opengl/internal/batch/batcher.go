package batch

import (
	"cmp"
	"image"

	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/render/surfaces"
)

// DefaultTextureBudget is the budget of [Options] that have none, in bytes.
const DefaultTextureBudget = 512 << 20

// Options are those of the renderer that concern a [Batcher].
type Options struct {
	TextureBudget int
	KeepOrder     bool
}

// Batcher draws the frames of one system. After an error, release it and make another.
type Batcher struct {
	options Options
	gpu     gpu
	cache   cache
	round   round
	painter painter
	keeper  surfaces.Keeper

	releases  uint64
	frames    int
	underused int // frames in a row that left most of the atlas empty
	frame     *render.Frame
	requests  []request // not drawn yet
	stale     []image.Rectangle
	started   bool // part of this frame has been drawn
}

// New returns a batcher that has made no call to its driver yet.
func New(d Driver, limits Limits, o Options) *Batcher {
	b := &Batcher{options: o, gpu: gpu{driver: d, limits: limits, layout: limits.Layout()}}
	b.cache = newCache(&b.gpu, cmp.Or(o.TextureBudget, DefaultTextureBudget))
	b.painter = painter{gpu: &b.gpu, cache: &b.cache}
	// Targets may have half of a budget that was given. Without one they have the keeper's default.
	b.keeper.Budget = (o.TextureBudget + 1) / 2
	b.resetRound()
	return b
}

func (b *Batcher) resetRound() {
	c := &b.cache
	b.round = round{gpu: &b.gpu, cache: c, grouper: grouper{scopes: &c.script.scopes, materials: &c.materials, meshes: &c.meshes}}
	b.round.grouper.planner.KeepOrder = b.options.KeepOrder
}

// Draw draws the Region of f. If nothing has changed, it makes no call to the driver.
func (b *Batcher) Draw(f *render.Frame) error {
	b.gpu.stats = Stats{}
	b.frame, b.started = f, false
	b.painter.prepare(f)
	b.tidy(f)
	err := b.keeper.Draw(f, (*requester)(b))
	b.frame = nil
	b.gpu.stats.UploadBytes = b.gpu.stats.Uploads.total()
	return err
}

// tidy frees what f shows to be of no more use.
func (b *Batcher) tidy(f *render.Frame) {
	g, c := &b.gpu, &b.cache
	released := f.Releases != b.releases
	b.releases = f.Releases
	if released {
		c.atlas.sweep(f)
		c.meshes.sweep(f)
		if len(f.Passes) == 1 {
			b.painter.targets.release(g)
		}
	}

	b.underused++
	if !c.atlas.emptierThan(4) {
		b.underused = 0
	}
	if b.underused > patience || released && c.atlas.emptierThan(8) {
		c.atlas.empty(g)
	}

	b.frames++
	if b.frames%patience == 0 && c.records.mostlyUnused(f) || released && c.meshes.mostlyEmpty() {
		c.emptyTables(g)
		b.resetRound()
	}
}

// flush draws the requests. It is told whether they are all of the frame.
func (b *Batcher) flush(whole bool) error {
	g, c, f := &b.gpu, &b.cache, b.frame
	if !b.started {
		c.materials.start(f)
		c.records.start(f)
		b.started = true
	}
	b.round.write(f, b.requests, b.stale, whole)
	if !whole {
		c.atlas.place(g)
	} else if !c.atlas.placeFrame(g) {
		c.atlas.empty(g)
		g.stats.RepaintedPixels = 0
		b.round.write(f, b.requests, b.stale, whole)
		c.atlas.place(g)
	}
	b.round.writeTransfers()
	b.forgetRequests()
	if g.err == nil {
		c.send(g, f)
		b.painter.paint(f)
	}
	return g.err
}

func (b *Batcher) forgetRequests() {
	clear(b.requests)
	b.requests = b.requests[:0]
}

// requester is a Batcher as the keeper of targets sees it. It holds passes back for as long as it
// can, so that they are drawn together.
type requester Batcher

func (r *requester) Draw(p *render.Pass) error {
	b := (*Batcher)(r)
	b.requests = append(b.requests, request{pass: p})
	if p.Target != 0 {
		return b.gpu.err
	}
	if b.painter.screen.scroll(&b.gpu, b.frame, p) {
		b.stale = append(b.stale[:0], p.ScrollDamage...)
	} else {
		b.stale = b.painter.screen.held.Refresh(b.stale[:0], b.frame, p, b.frame.Region)
	}
	if len(b.stale) == 0 {
		b.forgetRequests()
		return b.gpu.err
	}
	return b.flush(!b.started)
}

func (r *requester) Stale(p *render.Pass) image.Rectangle {
	if p.Target == 0 {
		return r.painter.screen.held.Stale(r.frame, p, r.frame.Region)
	}
	held := r.cache.atlas.held(r.frame, p)
	return held.Stale(r.frame, p, p.Bounds)
}

func (r *requester) DrawPiece(piece *surfaces.Piece) error {
	b := (*Batcher)(r)
	b.requests = append(b.requests, request{pass: &piece.Pass, piece: true, resumed: !piece.First, area: piece.Area})
	if piece.Pass.Target == 0 {
		// A piece is drawn whole, so only the storage of the stale parts is kept.
		b.stale = b.painter.screen.held.Refresh(b.stale[:0], b.frame, &piece.Pass, b.frame.Region)
		b.stale = append(b.stale[:0], piece.Area)
	}
	return b.flush(false)
}

func (r *requester) Drop(target uint32) {
	b := (*Batcher)(r)
	if len(b.requests) > 0 {
		_ = b.flush(false) // The next request returns the error.
	}
	b.cache.atlas.evict(target)
}

// Stats describes the last frame.
func (b *Batcher) Stats() Stats {
	stats := b.gpu.stats
	stats.Memory = b.cache.memory(&b.gpu)
	stats.Memory.Surfaces = b.painter.bytes()
	return stats
}

// Work is the part of Stats that every renderer reports.
func (b *Batcher) Work() render.Stats { return b.gpu.stats.Stats }

// Picture returns the bounds of the screen, and the part of it that was last drawn.
func (b *Batcher) Picture() (bounds, drawn image.Rectangle) {
	return b.painter.screen.bounds, b.painter.screen.drawn
}

// EachTile visits the textures that hold some of part, which must have been drawn. Each is given
// with the place of its first pixel, and its share of part.
func (b *Batcher) EachTile(part image.Rectangle, visit func(t Texture, origin image.Point, share image.Rectangle)) {
	for _, t := range b.painter.screen.tiles {
		if share := t.bounds.Intersect(part); !share.Empty() {
			visit(t.surface.texture, t.bounds.Min, share)
		}
	}
}

// Release deletes all that the driver was asked for.
func (b *Batcher) Release() {
	b.cache.emptyTables(&b.gpu)
	b.cache.atlas.empty(&b.gpu)
	b.painter.release()
}
