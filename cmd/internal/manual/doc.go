// Package manual holds the tests that keep the README and the pages under docs
// true. They compile every block of Go, draw every block of JSON as a scene, follow the
// tutorial, and check links, the names in backticks and the pictures.
//
// A block of Go is a whole file, some declarations or some statements. The last two are
// fragments. A fragment needs no imports, may leave a variable unused, and sees what the
// fragments above it on its page declare. Any other name that it assumes must be declared
// in testdata/assumed.go.
//
// A block of JSON is a whole scene, one drawable or one frame. The last two are added to
// testdata/assumed.json, after those above them on their page.
//
// An image from docs/pictures that directly follows a block is what that block draws. A scene
// gives its last frame, and a shell command the file that its -o names. Statements of Go are
// run by testdata/studio.go, so they see only the assumed names and must use their variables.
// This command makes the pictures that are missing or out of date:
//
//	go test ./cmd/internal/manual -rendertest.update
package manual
