// Package remote draws frames in another process, or on another machine, over gRPC.
//
// A [Node] serves a renderer. A [Client] is a render.Renderer that has a node draw
// for it, alone or as one of the channels of a channel.Compositor. It sends what
// changed since the last frame and gets back the pixels that changed. While the node
// is away it fails at once, and it reconnects by itself.
//
// A node trusts nothing that it is sent. It is given edits and never versions, works
// out for itself whatever a renderer takes on trust, and checks the rest.
//
// Only programs that import this package link gRPC.
package remote
