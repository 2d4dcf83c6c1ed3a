//go:build cgo

package main

import (
	"encoding/json"
	"image"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/multiplane2d/multiplane/cmd/internal/workload"
	"github.com/multiplane2d/multiplane/render/testenv"
)

func TestMain(m *testing.M) {
	if os.Getenv(childVariable) != "" {
		main()
	}
	m.Run()
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func quickly(args ...string) []string {
	return append([]string{"--size", "320x180", "--sprite-size", "23x17", "--count", "0.03", "--threads", "2", "-d", "1us"}, args...)
}

func output(t *testing.T, args ...string) string {
	t.Helper()
	var stdout, stderr strings.Builder
	if status := run(quickly(args...), &stdout, &stderr); status != 0 {
		t.Fatalf("status %d: %s", status, &stderr)
	}
	return stdout.String()
}

// checkModes judges every mode, where a contest judges only the fastest.
func checkModes(t *testing.T, a arena, args ...string) (drawn map[string]bool) {
	c, err := parseFlags(quickly(args...), t.Output())
	check(t, err)
	drawn = map[string]bool{}
	for _, w := range c.workloads {
		scene, err := w.New(c.scene)
		check(t, err)
		h := heat{config: c, arena: a, scene: scene}
		for i := range c.contenders {
			check(t, h.openModes(&c.contenders[i]))
		}
		check(t, race(h.entries, time.Nanosecond, 1))
		for _, e := range h.entries {
			r, err := h.result(e)
			check(t, err)
			drawn[w.Name+" "+r.Contender] = true
			if r.fault() != "" {
				t.Errorf("%s: %s %s: %s", w.Name, r.Contender, r.Mode, r.fault())
			}
		}
		check(t, h.closeFrom(0))
	}
	return drawn
}

func TestEveryModeDrawsOurPicture(t *testing.T) {
	drawn := checkModes(t, onCPU)
	notInPixman, err := workload.Select("tint", "light", "flash", "mesh-colors", "blend-subtract", "blend-linear-burn", "blend-copy-*")
	check(t, err)
	for _, w := range workload.All() {
		for name, want := range map[string]bool{
			"multiplane": true,
			"pixman":     !slices.ContainsFunc(notInPixman, func(other workload.Workload) bool { return other.Name == w.Name }),
			"sdl2":       !w.Feature,
			"go-draw":    !w.Feature && w.Name != "mixed",
		} {
			if drawn[w.Name+" "+name] != want {
				t.Errorf("%s draws %s: %v, want %v", name, w.Name, !want, want)
			}
		}
	}
}

func TestEveryOpenGLModeDrawsOurPicture(t *testing.T) {
	if _, err := glDriver(); err != nil {
		testenv.Missing(t, err.Error())
	}
	if drawn := checkModes(t, onGL, "--gl", "-w", "mixed,smooth"); len(drawn) != 2*len(glContenders()) {
		t.Errorf("only these were drawn: %v", drawn)
	}
}

// idler draws one frame and then only says that it does.
type idler struct {
	painter
	drawn bool
}

func (i *idler) Draw() error {
	if i.drawn {
		return nil
	}
	i.drawn = true
	return i.painter.Draw()
}

func TestSkippedWorkFailsTheRun(t *testing.T) {
	c, err := parseFlags(quickly("-w", "sparse", "-c", "multiplane,go-draw"), t.Output())
	check(t, err)
	c.contenders[1].modes[0].open = func(s *workload.Scene) (painter, error) {
		p, err := openGoDraw(s)
		return &idler{painter: p}, err
	}
	var out strings.Builder
	if err := c.execute(&out); err == nil || !strings.Contains(err.Error(), "sparse: go-draw") {
		t.Errorf("the error is %v, want one that names the workload and the contender", err)
	}
	if !strings.Contains(out.String(), "WRONG") || strings.Contains(out.String(), "over go-draw") {
		t.Errorf("the table should mark the time and give no ratio:\n%s", &out)
	}
}

func TestReports(t *testing.T) {
	args := []string{"-w", "bunnies", "-c", "multiplane,go-draw", "--sprite-size", "9x7"}
	var r report
	check(t, json.Unmarshal([]byte(output(t, append(args, "--json")...)), &r))
	if len(r.Rows) != 1 || len(r.Rows[0].Results) != 2 || image.Point(r.Settings.Sprite) != image.Pt(9, 7) {
		t.Fatalf("the report is %+v", r)
	}
	results := r.Rows[0].Results
	want := []speedup{{"multiplane", "go-draw", results[1].Milliseconds / results[0].Milliseconds, 1}}
	if !slices.Equal(r.Rows[0].Speedups, want) {
		t.Errorf("the speed-ups are %v, want %v", r.Rows[0].Speedups, want)
	}
	table := output(t, args...)
	for _, text := range []string{r.Machine.CPU, "bunnies", "over go-draw", "(1)"} {
		if !strings.Contains(table, text) {
			t.Errorf("the table lacks %q:\n%s", text, table)
		}
	}
}

func TestBadUsageGetsOneLine(t *testing.T) {
	for args, want := range map[string]int{
		"-w rabbits": 2, "-c cairo": 2, "--size 12": 2, "--size 99999x5": 2, "--count NaN": 2, "--threads 0": 2, "bunnies": 2, "--art no-such-folder": 1,
	} {
		var stdout, stderr strings.Builder
		if status := run(strings.Fields(args), &stdout, &stderr); status != want || strings.Count(stderr.String(), "\n") != 1 || stdout.Len() > 0 {
			t.Errorf("%s: status %d, want %d, with output %q and %q", args, status, want, &stdout, &stderr)
		}
	}
}
