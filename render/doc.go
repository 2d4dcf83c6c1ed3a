// Package render is the contract between the drawable registry and the
// renderers.
//
// The registry resolves everything that a game means (order, transforms,
// groups, tiles, damage) into a [Frame]: quads in batches, in passes. A
// [Renderer] turns that into pixels and knows nothing else. Which pixels a
// quad covers and which texel each one takes are decided by the integer rules
// on [Quad] and [Detail], so every renderer makes the same choices.
//
// Games need little from here: [Blend], [Renderer] and [Screenshot], and for
// their own shaders [NewShader]. The rest is for those who write a renderer.
package render
