//go:build !cgo

package main

import (
	"strings"
	"testing"
)

func TestOpenGLNeedsCgo(t *testing.T) {
	workIn(t, map[string]string{"s.json": movingScene})
	fails(t, 1, []string{"render", "s.json", "-o", "a.png", "--renderer", "opengl"}, "opengl", "cgo")
	if out := succeed(t, "info"); !strings.Contains(out, "cgo") {
		t.Errorf("info gives no reason: %s", out)
	}
}

func needGL(t *testing.T) { t.Skip("OpenGL needs cgo") }
