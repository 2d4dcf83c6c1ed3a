// Package rendertest tests pictures, and the renderers that draw them.
//
// A game's tests call [AssertImage] to hold a screenshot to a PNG file. Whoever
// writes a [render.Renderer] calls [Run], the suite that Multiplane's own
// renderers pass. [Random] makes the seeded scenes behind its property tests.
//
// The reference throughout is the plain system drawn by the plain software
// renderer. The suite holds that to results worked out apart from it.
package rendertest
