package scene_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/engine/scene"
	"github.com/multiplane2d/multiplane/render"
)

func goodScenes() (texts []string) {
	cases := allCases()
	for _, name := range slices.Sorted(maps.Keys(cases)) {
		texts = append(texts, cases[name].text())
	}
	return texts
}

// prober returns a check of any text: it is refused in one line, or it plays to a
// picture that a capture repeats.
func prober(tb testing.TB) func(t *testing.T, text string) (played bool) {
	path := writeScene(tb, "")
	// Image paths stay in the test's own folder.
	elsewhere := regexp.MustCompile(`[/\\\x00]|\.\.`)
	// Large pictures are within the limits, but slow.
	large := regexp.MustCompile(`"size"\s*:\s*\[[^\]]*(\d{3}|[eE])`)
	return func(t *testing.T, text string) bool {
		if elsewhere.MatchString(text) {
			return false
		}
		check(os.WriteFile(path, []byte(text), 0o644))
		_, err := scene.Open(path)
		if err == nil && large.MatchString(text) {
			return false
		}
		sys := drawable.NewSystem()
		_, screen, err := tryPlay(path, sys)
		if err != nil {
			wantError(t, err, path, "scene.json:")
			return false
		}
		if must(sys.Frame(screen)).Requires&render.CapGLSL == 0 {
			wantCaptured(t, sys, screen)
			return true
		}
		// A mutant's GLSL may never end, so no driver gets it.
		shot, again := path+".shot", drawable.NewSystem()
		check(scene.Capture(shot, sys, screen))
		_, replayed := play(t, shot, again)
		if got, want := again.AppendDrawList(nil, replayed), sys.AppendDrawList(nil, screen); !slices.EqualFunc(got, want, func(a, b drawable.Drawn) bool {
			return a.Bounds == b.Bounds && a.Parts == b.Parts
		}) {
			t.Errorf("the capture draws\n%vwant\n%v", got, want)
		}
		return true
	}
}

func FuzzScene(f *testing.F) {
	for _, text := range goodScenes() {
		f.Add(text)
	}
	for _, c := range badScenes() {
		f.Add(c[0])
	}
	probe := prober(f)
	f.Fuzz(func(t *testing.T, text string) { probe(t, text) })
}

// Swapping whole tokens gets past the syntax, which changing bytes seldom does.
func TestMutatedScenes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	token := regexp.MustCompile(`"[^"]*"|-?[\d.]+|true|false|null|\[[^\[\]{}]*\]`)
	texts, probe := goodScenes(), prober(t)
	spare := token.FindAllString(fmt.Sprint(texts, " -1 0 1e300 -1e300 1e-300 4294967296 [] null"), -1)
	slices.Sort(spare)
	spare = slices.Compact(spare)
	played := 0
	for range 2000 {
		text := texts[random.IntN(len(texts))]
		places := token.FindAllStringIndex(text, -1)
		at := places[len(places)-1-random.IntN(len(places)/2)] // the cases differ near their ends
		text = text[:at[0]] + spare[random.IntN(len(spare))] + text[at[1]:]
		if probe(t, text) {
			played++
		}
		if t.Failed() {
			t.Fatal(text)
		}
	}
	if played < 20 {
		t.Errorf("only %d mutants played, too few to test the player", played)
	}
}
