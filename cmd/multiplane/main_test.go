package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/render/rendertest"
	"github.com/multiplane2d/multiplane/render/testenv"
)

// asCommand, in the environment, makes the test binary act as the program.
const asCommand = "MULTIPLANE_TEST_AS_COMMAND"

func TestMain(m *testing.M) {
	if os.Getenv(asCommand) != "" {
		main()
	}
	os.Exit(m.Run())
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func multiplane(args ...string) (status int, out, complaints string) {
	var stdout, stderr strings.Builder
	status = run(console{&stdout, &stderr}, args)
	return status, stdout.String(), stderr.String()
}

func succeed(t *testing.T, args ...string) string {
	t.Helper()
	status, out, complaints := multiplane(args...)
	if status != 0 || complaints != "" {
		t.Fatalf("%q: status %d: %s", args, status, complaints)
	}
	return out
}

// saved runs the program with -o, and returns the file's path.
func saved(t *testing.T, args ...string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "out.png")
	succeed(t, append(args, "-o", path)...)
	return path
}

func readPNG(t *testing.T, path string) image.Image {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	img, err := png.Decode(bytes.NewReader(data))
	must(t, err)
	return img
}

// A white square moves right twice. Another lies off the screen.
const movingScene = `{"size": [8, 2], "images": {"w": {"fill": "#ffffff", "size": [2, 2]}},
	"drawables": [{"name": "a", "image": "w"}, {"image": "w", "position": [50, 50]}],
	"frames": [{"set": [{"name": "a", "position": [2, 0]}]}, {}, {"set": [{"name": "a", "position": [4, 0]}]}]}`

// workIn moves to a new folder that holds the given files, and has no display.
func workIn(t *testing.T, files map[string]string) {
	t.Chdir(t.TempDir())
	for name, text := range files {
		must(t, os.MkdirAll(filepath.Dir(name), 0o755))
		must(t, os.WriteFile(name, []byte(text), 0o644))
	}
	for _, name := range []string{"DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"} {
		t.Setenv(name, "")
	}
}

func TestFrameFlag(t *testing.T) {
	workIn(t, map[string]string{"s.json": movingScene})
	for args, want := range map[string]string{
		"s.json":                   "....##..",
		"s.json --frame 0":         "##......",
		"--frame=1 s.json":         "..##....",
		"--plain s.json --frame 3": "....##..",
	} {
		img, got := readPNG(t, saved(t, strings.Fields("render --renderer software "+args)...)), ""
		for x := range img.Bounds().Dx() {
			got += map[color.Color]string{color.Gray{}: ".", color.Gray{Y: 255}: "#"}[color.GrayModel.Convert(img.At(x, 1))]
		}
		if got != want {
			t.Errorf("%s drew %s, want %s", args, got, want)
		}
	}
}

func TestStats(t *testing.T) {
	workIn(t, map[string]string{"s.json": movingScene})
	saved(t, "render", "s.json", "--renderer", "software", "--stats", "tuned.jsonl")
	tuned, err := os.ReadFile("tuned.jsonl")
	must(t, err)
	plain := succeed(t, "render", "s.json", "--plain", "--stats", "-", "-o", "plain.png")

	for stillRepaints, text := range map[float64]string{0: string(tuned), 16: plain} {
		lines := strings.Split(strings.TrimSpace(text), "\n")
		if len(lines) != 4 {
			t.Fatalf("want 4 lines: %s", text)
		}
		for frame, line := range lines {
			var s map[string]float64
			must(t, json.Unmarshal([]byte(line), &s))
			keys := strings.Join(slices.Sorted(maps.Keys(s)), " ")
			if keys != "allocs culled draw_calls drawn frame ms repainted_pixels upload_bytes" ||
				s["frame"] != float64(frame) || s["drawn"] != 1 || s["culled"] != 1 ||
				frame == 0 && (s["repainted_pixels"] != 16 || s["ms"] <= 0 || s["allocs"] == 0) ||
				frame == 2 && s["repainted_pixels"] != stillRepaints {
				t.Errorf("frame %d: %s", frame, line)
			}
		}
	}
}

func TestBadInput(t *testing.T) {
	files := map[string]string{
		"s.json":         movingScene,
		"cut.json":       movingScene[:60],
		"foreign.json":   "\x89PNG\r\n\x1a\n",
		"lost.json":      `{"size": [2, 2], "images": {"i": {"file": "lost.png"}}}`,
		"huge.json":      `{"size": [20000, 2]}`,
		"cut/Game.agf":   "<AGSEditorDocument><Game>",
		"other/notes.md": "",
		"old.png":        "the old picture",
		"old.jsonl":      "the old figures",
	}
	workIn(t, files)
	for _, c := range []struct {
		args   string
		status int
		says   []string
	}{
		{"paint", 2, []string{`"paint"`}},
		{"info more", 2, []string{`"more"`}},
		{"render -o old.png", 2, []string{"FILE is missing"}},
		{"render s.json", 2, []string{"-o is missing"}},
		{"render s.json s.json -o old.png", 2, []string{"unexpected"}},
		{"render s.json -o ./s.json", 2, []string{"different files"}},
		{"render s.json -o old.png --stats old.png", 2, []string{"different files"}},
		{"render s.json -o - --stats -", 2, []string{"different files"}},
		{"render s.json -o new.JPG", 2, []string{"new.JPG", "PNG"}},
		{"render s.json -o old.png --stats new.png", 2, []string{"new.png", "JSON"}},
		{"demo -o new.webp --frames 1 --renderer software", 2, []string{"new.webp", "PNG"}},
		{"render s.json -o old.png --fast", 2, []string{"--fast"}},
		{"render s.json -o old.png --frame -1", 2, []string{"--frame"}},
		{"render s.json -o old.png --frame x", 2, []string{"--frame"}},
		{"render s.json -o old.png --renderer vulkan", 2, []string{"vulkan", "auto, software, opengl"}},
		{"render s.json -o old.png --renderer software,", 2, []string{"list", `not ""`}},
		{"render s.json -o old.png --renderer software,vulkan", 2, []string{"list", `not "vulkan"`}},
		{"demo -o old.png --renderer auto,software", 2, []string{"list", `not "auto"`}},
		{"ags other -o old.png --renderer node:7001", 2, []string{"node:HOST:PORT"}},
		{"demo -o old.png --frames 0", 2, []string{"--frames"}},
		{"ags -o old.png", 2, []string{"DIR is missing"}},

		{"render s.json -o old.png --frame 4 --stats old.jsonl", 1, []string{"s.json", "no frame 4", "3"}},
		{"render none.json -o old.png", 1, []string{"none.json"}},
		{"render cut.json -o old.png --stats old.jsonl", 1, []string{"cut.json"}},
		{"render foreign.json -o old.png", 1, []string{"foreign.json"}},
		{"render lost.json -o old.png", 1, []string{"lost.json", "lost.png"}},
		{"render huge.json -o old.png", 1, []string{"huge.json", "16384"}},
		{"render other -o old.png", 1, []string{"other"}},
		{"render s.json -o other", 1, []string{"other", "directory"}},
		{"render s.json -o none/a.png --stats old.jsonl", 1, []string{"none/a.png"}},
		{"render s.json -o old.png --stats none/a.jsonl", 1, []string{"none/a.jsonl"}},
		{"ags none -o old.png", 1, []string{"none"}},
		{"ags other -o old.png", 1, []string{"other", "Game.agf"}},
		{"ags cut -o old.png", 1, []string{"cut", "Game.agf"}},
		{"ags cut/Game.agf -o old.png", 1, []string{"cut/Game.agf", "folder"}},
	} {
		fails(t, c.status, strings.Fields(c.args), c.says...)
		for name, want := range files {
			if got, err := os.ReadFile(name); err != nil || string(got) != want {
				t.Fatalf("%s changed %s", c.args, name)
			}
		}
	}
	if entries, _ := os.ReadDir("."); len(entries) != len(files) {
		t.Errorf("files were left behind: %v", entries)
	}
}

func fails(t *testing.T, want int, args []string, says ...string) {
	t.Helper()
	status, out, complaints := multiplane(args...)
	unsaid := slices.ContainsFunc(says, func(s string) bool { return !strings.Contains(complaints, s) })
	if status != want || out != "" || strings.Count(complaints, "\n") != 1 || unsaid {
		t.Errorf("%q: status %d, output %q, complaint %q; want status %d and one line with %q", args, status, out, complaints, want, says)
	}
}

func TestBadRoom(t *testing.T) {
	project := testenv.Data(t, "data", "ags", "tumbleweed")
	fails(t, 1, []string{"ags", project, "--room", "77", "-o", filepath.Join(t.TempDir(), "a.png")}, project, "77")
}

func TestHelp(t *testing.T) {
	for _, cmd := range commands() {
		if out := succeed(t, "--help"); !strings.Contains(out, cmd.summary) {
			t.Errorf("--help leaves out %s: %s", cmd.name, out)
		}
		if out := succeed(t, cmd.name, "-h"); !strings.Contains(out, cmd.synopsis()) || out != succeed(t, "help", cmd.name) {
			t.Errorf("help for %s: %s", cmd.name, out)
		}
	}
	if status, _, complaints := multiplane(); status != 2 || !strings.Contains(complaints, "Usage") {
		t.Errorf("with no arguments: status %d: %s", status, complaints)
	}
}

func TestInfo(t *testing.T) {
	out := succeed(t, "info")
	for _, want := range []string{"software\n", "opengl\n", "takes:", fmt.Sprint(render.CapsDrawing)} {
		if !strings.Contains(out, want) {
			t.Errorf("info lacks %q: %s", want, out)
		}
	}
}

func TestDemoWithNoDisplay(t *testing.T) {
	needsNoDesktop(t)
	workIn(t, nil)
	if out := succeed(t, "demo", "--frames", "5", "--renderer", "software"); !strings.Contains(out, "demo.png") || !strings.Contains(out, "no display") {
		t.Errorf("it said %q", out)
	}
	rendertest.AssertImage(t, readPNG(t, "demo.png"), saved(t, "demo", "--frames", "5", "--renderer", "software"))
}

func TestAGSWithNoDisplay(t *testing.T) {
	needsNoDesktop(t)
	project, err := filepath.Abs(testenv.Data(t, "data", "ags", "tumbleweed"))
	must(t, err)
	workIn(t, nil)
	fails(t, 1, []string{"ags", project}, "no display", "-o")
}

func needsNoDesktop(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("this system always has a display")
	}
}

func testSharedScenes(t *testing.T, flags ...string) {
	scenes, err := filepath.Glob(filepath.Join(testenv.Data(t, "scenes"), "*.json"))
	if len(scenes) == 0 {
		t.Fatalf("no scenes: %v", err)
	}
	for _, scene := range scenes {
		got := readPNG(t, saved(t, append([]string{"render", scene}, flags...)...))
		rendertest.AssertImageWithin(t, got, strings.TrimSuffix(scene, ".json")+".expected.png", 2)
	}
}

func TestSharedScenes(t *testing.T) {
	testSharedScenes(t, "--renderer", "software")
	testSharedScenes(t, "--plain")
}
