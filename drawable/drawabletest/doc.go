// Package drawabletest checks that slots are reused safely, and that a game gives
// back what it takes.
//
// [CheckLeaks] is for a game's own tests: it fails one that ends with ids or
// other things unreleased, and says what. [Run] holds a [drawable.System], or whatever
// a game wraps round one, to a model that is a plain map.
package drawabletest
