//go:build !js

package drawable_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

const gameWithNoEffect = `package main

import (
	"fmt"

	"github.com/multiplane2d/multiplane/drawable"
)

func main() { fmt.Println(drawable.NewSystem().Frame(drawable.Screen{})) }
`

func TestGameWithNoEffectLinksNoCompiler(t *testing.T) {
	if testing.Short() {
		t.Skip("skipped with -short")
	}
	r, folder := newRig(t), t.TempDir()
	source, program := filepath.Join(folder, "main.go"), filepath.Join(folder, "game")
	r.ok(os.WriteFile(source, []byte(gameWithNoEffect), 0o600))
	if out, err := exec.Command("go", "build", "-o", program, source).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	linked, err := os.ReadFile(program)
	r.ok(err)
	if !bytes.Contains(linked, []byte("drawable.(*System).Frame")) || bytes.Contains(linked, []byte("render.NewShader")) {
		t.Error("the program should have Frame, and no NewShader")
	}
}
