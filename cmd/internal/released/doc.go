// Package released holds today's code to what users of commit 586c280 have:
// their programs, and their scene files.
//
// The folder walk is that release's tutorial, word for word, with the screenshot
// that its test saved. In testdata/scenes, the files named captured-* are what its
// scene.Capture wrote, and the others use every field of version 1 between them.
// Its command drew each picture, with OpenGL for shaders.json and in software for the rest:
//
//	multiplane render NAME.json --frame N -o NAME.N.png
//
// None of these files follows the product. A change that needs one of them
// edited or saved again breaks a promise, and must be listed in CHANGELOG.md.
// The scenes keep clear of the changed pictures that are listed there.
package released
