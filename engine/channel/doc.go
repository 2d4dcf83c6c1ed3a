// Package channel shares one picture among several renderers.
//
// A [Channel] is a renderer with a mask of capabilities. A [View] is a rectangle
// of the screen, with the capabilities that it requires and those that it merely
// desires. A [Compositor] has the channels that qualify for each view draw their
// parts of it at the same time, and puts the parts together. A channel that lacks
// a capability, or fails, is frozen until it can serve again.
//
// A Compositor is itself a [render.Renderer], so nothing that draws with it needs
// to know any of this.
//
// # Capabilities
//
// A channel qualifies for a view when it works, has the required bits, and has whatever the scene uses
// inside the view's rectangle and the view does not merely desire. A render target that shows there
// counts as a whole. Application bits that a renderer reports always count, and those added to
// Frame.Requires count in every view. Pixels in no view are not drawn.
//
// A desired capability that some qualifying channel lacks is left out on all of them, so that the
// picture is uniform. That costs a copy of the quads in each frame, and a repaint when it starts or
// stops. Leaving out CapGLSL drops only the shaders that need a GPU. A group or a view that loses its
// shader is still composed on its own. An application bit that is left out is cleared in the
// Frame.Requires that renderers get.
//
// # Frozen channels
//
// In a balanced view, the others draw the share of a channel that fails, within the same frame. In
// later frames it is asked to draw one pixel, and it rejoins as soon as that works. Tries that cost
// time are spaced out, by at most 255 frames: one frame for each millisecond that a failed try took,
// and twice as long each time that a channel passes its try and then fails at its share.
//
// In a static view nobody takes over a frozen channel's region, and Draw fails only when all the view's
// channels are frozen.
//
// # Balancing
//
// A balanced view is cut into strips of whole rows. A channel's time is its drawing and its read-back.
// A renderer repaints all of a region that grows, so the cuts move reluctantly:
//   - Each decision takes the median of three frames, and goes at most 60% of the way from the present
//     cut. Steps halve after an overshoot.
//   - The cuts start to move when the slowest channel takes 12% longer than a perfect split would, and
//     rest below 4%.
//   - A frame is not timed if less than 1/32 of the view changes, or if no region takes a quarter of a
//     millisecond.
//
// Several balanced views share their channels by load. Each view has at least one, and each channel
// starts with as few views as that allows. Once the cuts rest, a channel joins a view where another
// takes half as long again as it does, and leaves one when its strip there dwindles. A channel with
// changes in two views repaints the box round the changes in each.
//
// # Cost
//
// With one channel that covers the screen and has all that the frame needs, Draw goes straight through,
// with no copy, goroutine or allocation. The exception is a renderer with an Available method, whose
// picture is kept in case it goes away.
//
// Otherwise every changed pixel is read back, and copied once more unless the whole screen changed. The
// compositor holds two copies of the screen. Every channel holds the images and paints for itself what
// it needs of render targets and composed groups, and a software channel cannot scroll its picture in
// place.
package channel
