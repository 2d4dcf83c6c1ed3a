//go:build !cgo

package main

import (
	"runtime"
	"strings"
	"testing"
)

func TestOpenGLSaysWhatItLacks(t *testing.T) {
	lack := "cgo"
	if runtime.GOOS == "js" {
		lack = "a web page"
	}
	workIn(t, map[string]string{"s.json": movingScene})
	fails(t, 1, []string{"render", "s.json", "-o", "a.png", "--renderer", "opengl"}, "opengl", lack)
	if out := succeed(t, "info"); !strings.Contains(out, lack) {
		t.Errorf("info gives no reason: %s", out)
	}
}

func needGL(t *testing.T) { t.Skip("OpenGL needs cgo") }
