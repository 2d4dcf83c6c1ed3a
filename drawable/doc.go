// Package drawable is the registry between a game and its renderer.
//
// A game adds images to a [System], acquires an [ID] for each thing that it
// shows, and pushes that thing's [Props], every frame or only when they change.
// [System.Frame] sorts, culls and resolves them into a [render.Frame], which any
// renderer draws to the same picture. Game objects hold ids and never pixels.
//
// A drawable is a sprite, a [Shape] or a [Group] of others. A [Screen] shows
// them through any number of views, and [System.Hit] goes back from a point of
// the screen to a drawable.
//
// x runs to the right and y downward, the centre of a pixel is at +0.5, and
// angles are degrees clockwise.
package drawable
