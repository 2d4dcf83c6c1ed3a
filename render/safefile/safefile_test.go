package safefile_test

import (
	"context"
	"os"
	"testing"

	"github.com/multiplane2d/multiplane/render/safefile"
)

func TestAFailureChangesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := safefile.Write(t.Context(), safefile.File{Path: "a", Data: []byte("old")}); err != nil {
		t.Fatal(err)
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for second, ctx := range map[string]context.Context{"b": ended, "lost/b": t.Context(), ".": t.Context(), "": t.Context()} {
		err := safefile.Write(ctx, safefile.File{Path: "a", Data: []byte("new")}, safefile.File{Path: second})
		kept, _ := os.ReadFile("a")
		entries, _ := os.ReadDir(".")
		if err == nil || string(kept) != "old" || len(entries) != 1 {
			t.Errorf("with %q the error is %v, the first file holds %q and the folder %v", second, err, kept, entries)
		}
	}
}
