// Package surfaces holds a renderer's targets and composed groups to a memory budget.
//
// A renderer hands each frame to a [Keeper], which calls back to have passes drawn and
// surfaces freed. While a frame's targets fit the budget, they are all drawn in the
// frame's order and kept, and those that were shown longest ago make room. When they do
// not fit, a target is drawn just before the quad that shows it, the pass with that
// quad is drawn in pieces, and the target's memory goes to the next one. No pixel changes.
//
// The budget is passed only by what must exist at one time: a pass, the targets that
// one quad reads, and a few more for each doubling of the number of nested passes.
package surfaces

import (
	"cmp"
	"image"

	"github.com/multiplane2d/multiplane/render"
)

// DefaultBudget is the budget in bytes of a [Keeper] that has none. A very large
// screen raises it to the size of four screens.
const DefaultBudget = 128 << 20

const (
	defaultScreens = 4
	// idleFrames is how long a surface that nothing shows is kept: ten seconds at 60 Hz.
	idleFrames = 600
)

// Painter is what a [Keeper] needs of a renderer. The passes are of the frame being drawn.
type Painter interface {
	// Draw brings the surface of p up to date, and first makes one if there is none.
	Draw(p *render.Pass) error
	// Stale returns a rectangle round all that Draw would repaint, and changes
	// nothing. See [render.Retained.Stale].
	Stale(p *render.Pass) image.Rectangle
	// DrawPiece draws some of a pass's quads. Other passes are drawn between its pieces.
	DrawPiece(piece *Piece) error
	// Drop frees the surface of a target, given by its index in the frame's images.
	// Quads that read it have all been handed over. After an error, it may not exist.
	Drop(target uint32)
}

// Piece is some consecutive quads of a pass. It is valid only during DrawPiece.
type Piece struct {
	// Pass has only the piece's quads, which may be none. Its damage and scroll do not apply.
	Pass render.Pass
	// Area is what Stale returned. Exactly its pixels must be painted.
	Area image.Rectangle
	// First asks for what Draw does before any quad: making the surface, recording that
	// it holds the pass, and filling Area with the background. Later pieces paint over that.
	First bool
}

// Keeper decides which surfaces a renderer keeps, and in what order it draws. The
// zero value is ready to use. A renderer that loses its surfaces starts a new Keeper.
type Keeper struct {
	// Budget is the memory for surfaces, in bytes, without the screen's. Zero means
	// [DefaultBudget].
	Budget int

	system, releases uint64
	held             ledger
	scheduler        scheduler
}

// Bytes returns the size of the surfaces that are kept.
func (k *Keeper) Bytes() int64 { return k.held.bytes }

// Draw has painter draw all that the screen of f needs, and stops at its first error.
func (k *Keeper) Draw(f *render.Frame, painter Painter) error {
	k.dropReleased(f, painter)
	k.held.nextFrame()
	var needed int64
	for i := range len(f.Passes) - 1 {
		needed += sizeOf(&f.Passes[i])
	}
	budget := cmp.Or(int64(k.Budget), max(DefaultBudget, defaultScreens*sizeOf(f.Screen())))
	if needed > budget {
		return k.scheduler.draw(f, painter, &k.held, budget)
	}
	k.scheduler = scheduler{}

	for i := range len(f.Passes) - 1 {
		k.held.hold(f.Passes[i].Target, sizeOf(&f.Passes[i]))
	}
	for oldest := k.held.oldest(); oldest != none; oldest = k.held.oldest() {
		if k.held.bytes <= budget && k.held.age(oldest) <= idleFrames {
			break
		}
		k.held.drop(oldest, painter)
	}
	for i := range f.Passes {
		if err := painter.Draw(&f.Passes[i]); err != nil {
			return err
		}
	}
	return nil
}

// dropReleased frees the surfaces of indices that are no longer targets.
func (k *Keeper) dropReleased(f *render.Frame, painter Painter) {
	if f.System == k.system && f.Releases == k.releases {
		return
	}
	for target := k.held.oldest(); target != none; {
		next := k.held.newer(target)
		if f.System != k.system || !isTarget(f, target) {
			k.held.drop(target, painter)
		}
		target = next
	}
	k.system, k.releases = f.System, f.Releases
}

func isTarget(f *render.Frame, i uint32) bool {
	return int(i) < len(f.Images) && f.Images[i].Version != 0 && f.Images[i].Pix == nil
}

// sizeOf returns the bytes that a pass's surface is counted as. Renderers pad
// rows, which matters for narrow surfaces.
func sizeOf(p *render.Pass) int64 {
	const bytesPerPixel, padding = 4, 16
	return bytesPerPixel * int64(p.Bounds.Dx()+padding) * int64(p.Bounds.Dy())
}
