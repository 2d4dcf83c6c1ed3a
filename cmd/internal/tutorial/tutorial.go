// Package tutorial follows docs/tutorial.md as a reader would, for the tests that hold it true.
package tutorial

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/multiplane2d/multiplane/cmd/internal/manual/markdown"
)

// Page is the tutorial's path in the checkout.
const Page = "docs/tutorial.md"

// Go runs the go command in dir with no display, and returns what it printed. cgo is a setting of CGO_ENABLED.
func Go(t *testing.T, dir, cgo string, args ...string) string {
	t.Helper()
	cmd := exec.Command("go", args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), cgo, "GOWORK=off", "DISPLAY=", "WAYLAND_DISPLAY=")
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("go %s: %v\n%s", strings.Join(args, " "), err, out)
	}
	return string(out)
}

// Follow saves the page's files in an empty folder and runs its commands there,
// but for the one that opens a window.
func Follow(t *testing.T, checkout, cgo string) (dir string) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	checkout, err := filepath.Abs(checkout)
	check(err)
	page, err := markdown.Read(checkout, Page)
	check(err)
	sums, err := os.ReadFile(filepath.Join(checkout, "go.sum"))
	check(err)
	dir = t.TempDir()
	var printed string
	for _, block := range page.Blocks {
		if block.Language == "go" {
			name, _, _ := strings.Cut(strings.TrimPrefix(block.Text, "// "), "\n")
			check(os.WriteFile(filepath.Join(dir, name), []byte(block.Text), 0o600))
			continue
		}
		for line := range strings.Lines(block.Text) {
			switch args := strings.Fields(line); {
			case args[0] != "go" || args[1] == "run":
			case line == "go mod tidy\n": // which would fetch the modules that our dependencies' tests use
				check(os.WriteFile(filepath.Join(dir, "go.sum"), sums, 0o600))
				Go(t, dir, cgo, "list", "-mod=mod", "-deps", "-test", ".")
			default:
				for i := range args {
					args[i] = strings.Replace(args[i], "../multiplane", checkout, 1)
				}
				printed = Go(t, dir, cgo, args[1:]...)
			}
		}
	}
	if _, err := os.Stat(filepath.Join(dir, "testdata", "behind.png")); err != nil || !strings.Contains(printed, "--- PASS: TestWalk") {
		t.Errorf("the tutorial's test did not run: %v\n%s", err, printed)
	}
	return dir
}
