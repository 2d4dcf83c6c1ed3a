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
package channel
