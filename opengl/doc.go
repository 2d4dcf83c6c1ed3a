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
package opengl
