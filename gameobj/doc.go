// Package gameobj has the things of an adventure game: rooms, objects and
// characters. They are plain logical structs that hold ids and image handles,
// never pixels or textures, so they do not care which renderer draws them.
//
// A game makes a [Room] from its [Scenery] and adds an [Object] or a [Character]
// for each thing in it. It then changes their fields as it likes, and calls
// [Room.Update] once a tick, which moves time on and pushes every thing's
// properties to the [drawable.System]. A [Camera] gives the view to draw.
// [Room.Close] releases all that the room took.
//
// Things sort by baseline: the lower on the screen one stands, the further in
// front it is. At equal baselines walk-behinds come first, then objects, then
// characters, each in the order they were added. These rules, and those for
// anchors, scaling and lighting, are Adventure Game Studio's. Package ags stages
// the rooms of its projects.
//
// A room and its things belong to the goroutine that owns their system.
package gameobj
