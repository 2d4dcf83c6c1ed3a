// Package browsertest holds the tests that drive Chromium. It is a module of its own, so that
// Multiplane's users do not inherit the library that does the driving.
//
// The tests find chromium on PATH. With -pictures FOLDER they save what they saw.
//
// They check that:
//   - the tests of package opengl pass on WebGL2, with all of the rendertest suite but PngSuite, since
//     a page has no files. The flag -short leaves them out;
//   - the tutorial, built by multiplane web and clicked, ends on the picture of its screenshot test, on
//     both renderers and with no WebGL2. It must be at most 2 MB gzipped, and -v prints its size and
//     the time to its first frame;
//   - a small game gets keys, composed text, the mouse, fingers, a mock gamepad and fullscreen, and
//     shows exact pictures at three pixel ratios and after a lost context.
package browsertest
