// Package trials holds the tests that use Multiplane whole, as an adopter does: long
// runs, work at ten times the usual size, limits under a memory cap, and installing.
//
// # Long runs
//
// make soak draws 100,000 frames of 96x64 on each renderer, and make test 4,000. Every frame releases
// and replaces something, two goroutines push at once, and the camera never returns to a place. Every
// 1,000th frame of the full run must equal the plain path's picture of the same world, built with no
// history. For OpenGL those frames keep to opaque and cut-out draws.
//
// The second half of the run may pass the peak of the first by 64 KiB of live heap, and by no
// goroutine, slot, GL object or byte in one. The caches of glyphs and prepared sprites are made small,
// so that they fill early. The driver's own memory is not measured.
//
// # Ten times the size
//
// Each feature is run at a usual size and at ten times it, on both renderers. The test fails if the
// larger allocates over twenty times the bytes. For time, compare ns/unit at the two sizes:
//
//	go test -run '^$' -bench Scaling ./cmd/internal/trials
//
// # Under a memory cap
//
// On Linux, input past each limit goes to a process that is capped at 1 GiB, and most of it again at
// 256 MiB. Each must give its error, as must a tiny file that claims a huge size.
//
// # Installing
//
// make portability commits the checkout to a temporary git repository and tags it. It then plays a user
// with an empty module cache, from the git URL and from a module zip in a file-system GOPROXY, each
// with and without cgo. The installed command draws a scene file and the demo, and a new module builds
// the tutorial and runs its test. With cgo they also use OpenGL and a window. All four must save the
// same pictures. The zip must have every file outside the nested modules, and be under 4 MiB.
package trials
