package trials

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

const (
	memoryCap = 1 << 30
	// tightCap leaves no room for a quarter of a gibibyte, so a refusal under it came early.
	tightCap = 256 << 20
)

// capped runs a program in dir, and returns its exit status and all that it prints.
//
// The cap is RLIMIT_DATA, which counts writable memory. RLIMIT_AS would also count the
// address space that Go only reserves, which is most of a gibibyte from the start.
func capped(t *testing.T, limit int, dir string, command ...string) (status int, output string) {
	t.Helper()
	// The stacks of C's threads count too, so they are kept few and small.
	script := []string{"-c", `ulimit -d "$0" && ulimit -s 1024 && exec "$@"`, strconv.Itoa(limit >> 10)}
	cmd := exec.CommandContext(t.Context(), "sh", append(script, command...)...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "GOMAXPROCS=2")
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return cmd.ProcessState.ExitCode(), string(out)
}

// A refusal is input to the command, and what its one line of complaint must say.
type refusal struct {
	files       files
	file, cause string
}

func sceneWith(fields string) files { return files{"scene.json": `{"size": [8, 8], ` + fields + `}`} }

func sceneRefusals() map[string]refusal {
	var nest strings.Builder
	for depth := range 300 {
		fmt.Fprintf(&nest, `, {"name": "%d", "group": true, "parent": "%d"}`, depth+1, depth)
	}
	refusals := map[string]refusal{}
	for name, c := range map[string]struct {
		files files
		cause string
	}{
		"file size":    {files{"scene.json": hole(256<<20 + 1)}, "limit of 256 MiB"},
		"output":       {files{"scene.json": `{"size": [16385, 16384]}`}, "limit of 16384"},
		"later output": {sceneWith(`"frames": [{"size": [16384, 1000000000]}]`), "limit of 16384"},
		"target":       {sceneWith(`"images": {"a": {"target": {"size": [16385, 4096]}}}`), "limit of 16384"},
		"target area":  {sceneWith(`"images": {"a": {"target": {"size": [16384, 16384]}}}`), "134217728"},
		"fill side":    {sceneWith(`"images": {"a": {"fill": "#ffffff", "size": [32768, 4096]}}`), "limit of 32767"},
		"fill area":    {sceneWith(`"images": {"a": {"fill": "#ffffff", "size": [32767, 32767]}}`), "134217728"},
		"patch": {sceneWith(`"images": {"a": {"fill": "#ffffff", "size": [1, 1]}},
			"frames": [{"patch": [{"image": "a", "fill": "#ffffff", "size": [32767, 32767]}]}]`), "134217728"},
		"viewport": {sceneWith(`"views": [{"viewport": [0, 0, 1000000001, 1]}]`), "1000000000"},
		"depth":    {sceneWith(`"drawables": [{"name": "0", "group": true}` + nest.String() + `]`), "limit of 256"},
	} {
		refusals["scene "+name] = refusal{c.files, "scene.json", c.cause}
	}
	return refusals
}

func imageRefusals() map[string]refusal {
	refusals := map[string]refusal{}
	add := func(name, contents, cause string) {
		all := sceneWith(`"images": {"a": {"file": "claim"}}, "drawables": [{"image": "a"}]`)
		all["claim"] = contents
		refusals[name] = refusal{all, "claim", cause}
	}
	for format, claim := range map[string]func(width, height, length int) string{
		"PNG": claimPNG, "JPEG": claimJPEG, "GIF": claimGIF, "BMP": claimBMP, "WebP": claimWebP,
	} {
		add(format+" area", claim(16384, 8193, 16), "134217728")
		if format != "WebP" {
			add(format+" side", claim(32768, 4096, 16), "limit of 32767")
		}
		// The most that is allowed, in a file far too short for it. A GIF's or a WebP's may be whole.
		if format != "WebP" && format != "GIF" {
			add(format+" of 16 bytes", claim(16384, 8192, 16), "cut off")
			add(format+" of 20 KB", claim(16384, 8192, 20_000), "cut off")
		}
	}
	return refusals
}

func agsRefusals() map[string]refusal {
	const game = `<AGSEditorDocument EditorVersion="%s"><Game><Settings><CustomResolution>320,200</CustomResolution>
		</Settings></Game></AGSEditorDocument>`
	ags3 := files{"Game.agf": fmt.Sprintf(game, "3.6.1.24"), "acsprset.spr": spriteSet(-1, ""), "room1.crm": ""}
	ags4 := files{"Game.agf": fmt.Sprintf(game, "4.00.00.29"), "acsprset.spr": spriteSet(-1, ""), "Rooms/1/data.xml": "<Room/>"}
	with := func(project files, name, contents, cause string) refusal {
		project = maps.Clone(project)
		project[name] = contents
		return refusal{project, name, cause}
	}
	const background = "Rooms/1/background0.png"
	return map[string]refusal{
		"ags XML size":          with(ags3, "Game.agf", hole(256<<20+1), "limit of 256 MiB"),
		"ags XML depth":         with(ags3, "Game.agf", "<AGSEditorDocument>"+strings.Repeat("<Game>", 1<<16), "limit of 256"),
		"ags sprite slots":      with(ags3, "acsprset.spr", spriteSet(1<<24, ""), "limit of 16777216"),
		"ags sprite area":       with(ags3, "acsprset.spr", spriteSet(0, claimSprite(32767, 32767, 16)), "134217728"),
		"ags sprite data":       with(ags3, "acsprset.spr", spriteSet(0, claimSprite(8, 8, 1<<30+1)), "limit of 1024 MiB"),
		"ags sprite cut off":    with(ags3, "acsprset.spr", spriteSet(0, claimSprite(8, 8, 1<<30)), "cut off"),
		"ags room size":         with(ags3, "room1.crm", hole(1<<30+1), "limit of 1024 MiB"),
		"ags room block":        with(ags3, "room1.crm", little(uint16(33), "\x01", int64(1<<40)), "cut off"),
		"ags walk-behinds":      with(ags3, "room1.crm", compiledRoom(int32(4), int16(32767)), "limit is 16"),
		"ags hotspots":          with(ags3, "room1.crm", compiledRoom(int32(4), int16(0), int32(1<<31-1)), "limit is 50"),
		"ags objects":           with(ags3, "room1.crm", compiledRoom(int32(4), zeros(2+4+4+8), uint16(65535)), "limit is 256"),
		"ags background area":   with(ags3, "room1.crm", claimBackground(1<<32-1), "134217728"),
		"ags background packed": with(ags3, "room1.crm", claimBackground(1<<29), "limit"),
		"ags backgrounds":       with(ags4, "Rooms/1/data.xml", "<Room><BackgroundCount>999999999</BackgroundCount></Room>", "5"),
		"ags PNG size":          with(ags4, background, hole(1<<30+1), "limit of 1024 MiB"),
		"ags PNG area":          with(ags4, background, claimPNG(16384, 8193, 16), "134217728"),
		"ags PNG packed":        with(ags4, background, claimPNG(16384, 8192, 20_000), "limit"),
	}
}

func (r refusal) try(t *testing.T, program string, limits ...int) {
	dir := t.TempDir()
	r.files.write(dir)
	command := []string{program, "render", "scene.json"}
	if _, ok := r.files["Game.agf"]; ok {
		command = []string{program, "ags", "."}
	}
	for _, limit := range limits {
		status, out := capped(t, limit, dir, append(command, "-o", "out.png")...)
		if status != 1 || strings.Count(out, "\n") != 1 || !strings.Contains(out, r.file) || !strings.Contains(out, r.cause) {
			t.Fatalf("under %d MiB: status %d and %.300q, want 1 and one line with %q and %q", limit>>20, status, out, r.file, r.cause)
		}
	}
}

func buildCommand(t *testing.T) string {
	program := filepath.Join(t.TempDir(), "multiplane")
	run(t, checkout, []string{"CGO_ENABLED=0"}, "go", "build", "-o", program, "./cmd/multiplane")
	return program
}

func TestCommandRefusesUnderACap(t *testing.T) {
	program := buildCommand(t)
	for _, refusals := range []map[string]refusal{sceneRefusals(), imageRefusals(), agsRefusals()} {
		for name, r := range refusals {
			t.Run(name, func(t *testing.T) { r.try(t, program, memoryCap, tightCap) })
		}
	}

	t.Run("live drawables", func(t *testing.T) {
		if testing.Short() {
			t.Skip("writes 240 MiB")
		}
		list := strings.Repeat(`{"group":true},`, 1<<24)
		refusal{sceneWith(`"drawables": [` + list + `{"group":true}]`), "scene.json", "limit of 16777216"}.try(t, program, memoryCap)
	})

	t.Run("the cap holds", func(t *testing.T) {
		dir := t.TempDir()
		const runtimeGaveUp = 2
		for side, want := range map[int]int{64: 0, 16384: runtimeGaveUp} { // which is a gibibyte of pixels
			files{"scene.json": fmt.Sprintf(`{"size": [%d, %[1]d]}`, side)}.write(dir)
			status, out := capped(t, memoryCap, dir, program, "render", "scene.json", "-o", "out.png")
			if status != want {
				t.Errorf("an output of %d a side: status %d and %.300q", side, status, out)
			}
		}
	})
}
