// Package testenv finds what Multiplane's own tests need from outside the
// repository. It is exported only because its users span the top-level
// folders, and is not part of the supported API.
package testenv

import (
	"os"
	"path/filepath"
	"testing"
)

// Data returns a path inside the folder that MULTIPLANE_TESTDATA names.
func Data(t testing.TB, elem ...string) string {
	t.Helper()
	root := os.Getenv("MULTIPLANE_TESTDATA")
	if root == "" {
		Missing(t, "MULTIPLANE_TESTDATA is not set")
	}
	path := filepath.Join(root, filepath.Join(elem...))
	if _, err := os.Stat(path); err != nil {
		Missing(t, err.Error())
	}
	return path
}

// Missing ends a test that cannot run here. It skips on a developer's
// machine and fails in CI, where a skip would hide the loss of a whole suite.
func Missing(t testing.TB, reason string) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatalf("required in CI: %s", reason)
	}
	t.Skipf("skipped: %s", reason)
}
