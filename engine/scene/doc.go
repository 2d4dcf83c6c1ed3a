// Package scene reads and writes scene files: JSON that lists images, drawables,
// views and the changes of each later frame. They serve tests, benchmarks and bug
// reports. docs/scene-file.md describes every field.
//
// [Open] reads and checks a file. A [Player] then pushes one frame at a time
// into a [drawable.System], through the same calls that a game would make.
// [Capture] goes the other way, from a running system to a file that draws the
// same picture.
//
// Every error is one line, and one about a file's contents says where it stands:
//
//	room.json:14: drawables[3].opacity: 1.5 is outside 0 to 1
package scene
