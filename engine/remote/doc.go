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
//
// # Addresses
//
// Loopback is 127.0.0.0/8, ::1 and localhost, which always means 127.0.0.1. An empty host, as in
// ":7001", is every interface. A certificate must be for the host as the client writes it, or for
// TLS.ServerName. Both ends must speak the same version of the protocol, and the error names both if
// they do not.
//
// # When a node is away
//
// A client tries to reconnect at least twice a second, and its next Draw sends what that frame needs.
// The frame that meets a stall is late by Options.Timeout, and one that changes nothing is not sent and
// so does not notice. If the node refuses a frame or its renderer fails, that Draw returns the error,
// and the next starts afresh on the same connection.
//
// A node draws a heavy frame in strips of about 2^28 pixels of work. When a client leaves, the node
// gives its frame up after the present strip, and frees all that it held for it.
//
// # What crosses
//
// Draw is one round trip, and nothing is compressed. It sends only what the region shows:
//   - an image or an array of a geometry once for each version, or only the edit if the node has the
//     version before;
//   - a shader once, as source;
//   - 12 bytes for a quad that has only moved;
//   - 36 bytes for one that is new or otherwise changed, or 212 with a transform, an effect, a material
//     or a geometry;
//   - 4 bytes for each quad between the first and the last difference in the order.
//
// Only pixels that changed come back, at 4 bytes each and 8 for each run of them. When the whole screen
// scrolls, both ends move their picture and only the rest crosses. gRPC allocates a little for each 128
// KiB, and nothing else does in a steady frame.
//
// # What a node checks
//
// A renderer trusts its frame, and the software renderer's assembly checks no bounds. So before every
// draw a node checks indices, texel rectangles, sizes, shifts, edges, clips and their spans, damage,
// scrolling, the order of passes, blend modes, features, geometry, and the attributes and images that a
// shader needs. A client that understates damage, or sends colours that are not premultiplied, spoils
// only its own picture. A client in turn takes no pixel outside the region that it asked for.
package remote
