// Package opengl draws frames with OpenGL 3.3 core or OpenGL ES 3.0, in whichever context is
// current, and with WebGL2 in a browser. The first two need cgo. It knows nothing of windows.
//
// Everything on the GPU is a cache of what a [render.Frame] holds. Images lie
// in one atlas and quads in a texture under their index, and each is sent again
// only when it changes. The picture is kept too, so a frame repaints only its
// damage, usually in one draw call. [Renderer.Present] shows it in a window or
// in any other framebuffer.
//
// Coverage, sampling and colour effects give the bytes that package software
// gives. Only blending, which the hardware rounds its own way, may differ: by
// at most 2 in a channel for each draw.
//
// Outside a browser, call a Renderer only on the thread where its context is
// current, from a goroutine that has called [runtime.LockOSThread].
//
// # What a frame sends
//
// A still frame sends nothing and makes no draw call, and a camera that pans by whole pixels sends
// no record. [Uploads] says what other changes cost. Outside a browser, all goes through one buffer that
// gets new storage each time, so that no driver need wait for the last frame.
//
// # Draw calls
//
// [Breaks] says why a frame took more than one. Repainting the damage takes at most one more, however
// many rectangles it has. Where few quads touch it, a short list of those takes the place of the order.
//
// When a camera pans by whole pixels, the picture is copied to its new place and only what came into
// view is drawn. Where sprites lie many deep on the screen, one more call first draws the opaque middles
// of the foremost in a depth buffer, so that what they hide is not shaded.
//
// A pass is opaque if its background is, or its first sprite is and covers it. Erase, Keep, Copy or
// CopyAlpha in the pass, or a command in the frame, undo that. A mode that reads the destination is
// worked out in the shader, against a copy of what it covers. A mesh with such a mode takes a call for
// each layer of overlapping triangles.
//
// Regrouping moves nothing past a draw that is larger than about 360 pixels square, which keeps the
// planning time linear. Targets and composed groups that do not show each other are drawn side by side
// on one surface of up to 4096x4096, and one more call copies them all into the atlas. Each level of
// nesting adds two calls.
//
// There are ten built-in shaders for quads. Each call uses the cheapest that serves it, and large quads
// get a call of their own where that saves more than it costs. The first Draw compiles them all and
// draws once with each, since many drivers finish compiling only then. SwiftShader has no cache, so
// there those first draws are left out. A driver may still adapt a shader later, to a rarer state of
// the blender.
//
// # Texture memory
//
// The atlas is one array texture in blocks of 8x8 texels. It starts at 256 KiB, doubles up to 64 MiB
// and then grows in steps of that, without sending anything again. An atlas or a table that is left
// mostly empty is made again, smaller. A frame that needs more than Options.TextureBudget is still
// drawn, and the atlas shrinks once frames have fitted for a while. A frame that the driver has no room
// for fails with an error that matches [render.ErrLimit], and the next starts afresh.
//
// A target that nothing has shown for 600 frames is dropped. Meshes lie in a texture of their own,
// outside the budget.
package opengl
