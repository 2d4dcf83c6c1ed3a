//go:build cgo

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/multiplane2d/multiplane/engine/window"
	"github.com/multiplane2d/multiplane/gameobj/ags"
	"github.com/multiplane2d/multiplane/render/rendertest"
	"github.com/multiplane2d/multiplane/render/testenv"
)

// needGL also keeps the driver loaded until the end of the test, which saves
// loading it for every picture.
func needGL(t *testing.T) {
	context, err := window.NewOffscreenContext()
	if err != nil {
		testenv.Missing(t, err.Error())
	}
	t.Cleanup(func() { must(t, context.Close()) })
}

// sameOnBothRenderers allows for the rounding of one translucent draw.
func sameOnBothRenderers(t *testing.T, args ...string) {
	t.Helper()
	got := readPNG(t, saved(t, append(args, "--renderer=opengl")...))
	rendertest.AssertImageWithin(t, got, saved(t, append(args, "--renderer=software")...), 2)
}

func TestSharedScenesOnOpenGL(t *testing.T) {
	needGL(t)
	testSharedScenes(t, "--renderer", "opengl")
	testSharedScenes(t, "--renderer", "opengl", "--plain")
}

func TestDemoOnBothRenderers(t *testing.T) {
	needGL(t)
	sameOnBothRenderers(t, "demo", "--frames", "10")
}

func TestEveryRoomOnBothRenderers(t *testing.T) {
	needGL(t)
	games, err := filepath.Glob(filepath.Join(testenv.Data(t, "data", "ags"), "*", "Game.agf"))
	if len(games) == 0 {
		t.Fatalf("no projects: %v", err)
	}
	for _, game := range games {
		dir := filepath.Dir(game)
		project, err := ags.Open(os.DirFS(dir))
		must(t, err)
		if len(project.Rooms()) == 0 {
			t.Errorf("%s has no rooms", dir)
		}
		for _, room := range project.Rooms() {
			t.Run(fmt.Sprint(filepath.Base(dir), "/", room), func(t *testing.T) {
				sameOnBothRenderers(t, "ags", dir, "--room", fmt.Sprint(room))
				if room == project.StartingRoom() {
					sameOnBothRenderers(t, "ags", dir, "--screen")
				}
			})
		}
	}
}

func TestOldOpenGL(t *testing.T) {
	needGL(t)
	if !strings.Contains(succeed(t, "info"), "Mesa") {
		testenv.Missing(t, "only Mesa can be made to offer an old OpenGL")
	}
	workIn(t, map[string]string{"s.json": movingScene})
	old := []string{"MESA_GL_VERSION_OVERRIDE=2.1", "MESA_GLES_VERSION_OVERRIDE=2.0"}

	explicit := process(t, old, "render", "s.json", "-o", "a.png", "--renderer", "opengl")
	if out, _ := explicit.CombinedOutput(); explicit.ProcessState.ExitCode() != 1 || strings.Count(string(out), "\n") != 1 || !strings.Contains(string(out), "3.3") {
		t.Errorf("opengl: %v: %s", explicit.ProcessState, out)
	}
	if out, err := process(t, old, "render", "s.json", "-o", "a.png").CombinedOutput(); err != nil || len(out) != 0 {
		t.Fatalf("auto: %v: %s", err, out)
	}
	rendertest.AssertImage(t, readPNG(t, "a.png"), saved(t, "render", "s.json", "--plain"))
}

func TestACompileErrorNamesItsShader(t *testing.T) {
	needGL(t)
	path := filepath.Join(t.TempDir(), "s.json")
	must(t, os.WriteFile(path, []byte(`{"size": [4, 4], "material": "m", "materials": {"m": {"shader": "odd"}},
"shaders": {"odd": {"glsl": "vec4 shade(Fragment f) {\nreturn nonsense; }"}}}`), 0o600))
	out, err := process(t, nil, "render", path, "-o", path+".png").CombinedOutput()
	if last := string(out[max(strings.LastIndex(string(out), "s.json:"), 0):]); err == nil ||
		!strings.Contains(last, "s.json:2: shaders") || !strings.Contains(last, "line 2, column 8:") || strings.Count(last, "\n") != 1 {
		t.Errorf("it said %q (%v)", out, err)
	}
}
