// Package gameobj has the things of an adventure game: rooms, objects, characters,
// overlays, speech, GUIs and the cursor. They are plain logical structs that hold
// ids and image handles, never pixels or textures, so they do not care which
// renderer draws them.
//
// A game holds one [Stage]. It makes a [Room] from its [Scenery], adds an [Object]
// or a [Character] for each thing in it, and enters it. It puts a [GUI], an
// [Overlay] or a [Speech] on the stage itself. Each tick it calls [Stage.Point] to
// learn what the pointer is on, changes any fields that it likes, and calls
// [Stage.Update], which moves time on and pushes everything to the
// [drawable.System]. [Stage.Scene] is what to draw. Leaving a room releases all
// that the room took.
//
// [Stage.Run] plays a sequence that is written in order, and [Stage.State] saves the game.
//
// A room also works with no stage: call [Room.Update], and draw a [Camera]'s view.
//
// Things sort by baseline: the lower on the screen one stands, the further in
// front it is. At equal baselines walk-behinds come first, then objects, then
// characters, then overlays, each in the order they were added. These rules, and
// those for layers, anchors, scaling and lighting, are Adventure Game Studio's.
// Package ags stages the rooms of its projects.
//
// All of these belong to the goroutine that owns their system.
package gameobj
