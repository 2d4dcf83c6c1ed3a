// Package manual holds the tests that keep the README and the pages under docs
// true. They compile every block of Go, and draw every block of JSON as a scene.
//
// A block of Go is a whole file, some declarations or some statements. The last
// two are fragments. A fragment needs no imports, may leave a variable unused,
// and sees what the fragments above it on its page declare. Any other name that
// it assumes must be declared in testdata/assumed: in the file named after its
// page, or in all.go if it means the same on most pages.
//
// A block of JSON is a whole scene, one drawable or one frame. The last two are
// added to testdata/assumed/scene.json, after those above them on their page.
package manual
