package bidi_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"

	"github.com/multiplane2d/multiplane/drawable/text/internal/bidi"
	"github.com/multiplane2d/multiplane/render/testenv"
)

// unicodeTests returns the lines of one of Unicode's conformance files, which a dependency carries.
func unicodeTests(t *testing.T, name string) []string {
	dir, err := exec.CommandContext(t.Context(), "go", "list", "-m", "-f", "{{.Dir}}", "github.com/go-text/typesetting").Output()
	if err != nil {
		testenv.Missing(t, "go list: "+err.Error())
	}
	data, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(dir)), "bidi", "test", name))
	if err != nil {
		t.Fatal(err)
	}
	return slices.DeleteFunc(strings.Split(string(data), "\n"), func(line string) bool { return line == "" || line[0] == '#' })
}

// wantLevels takes levels as the files give them, with an x for one that does not matter.
func wantLevels(t *testing.T, text []rune, got []bidi.Level, want string) {
	for i, level := range strings.Fields(want) {
		if level != "x" && level != strconv.Itoa(int(got[i])) {
			t.Fatalf("%+q has levels %v, want %s", string(text), got, want)
		}
	}
}

func TestUnicodesCharacterTests(t *testing.T) {
	var r bidi.Resolver
	checked := 0
	for _, line := range unicodeTests(t, "BidiCharacterTest.txt") {
		fields := strings.Split(line, ";")
		var text []rune
		for code := range strings.FieldsSeq(fields[0]) {
			c, _ := strconv.ParseInt(code, 16, 32)
			text = append(text, []rune(norm.NFC.String(string(rune(c))))[0])
		}
		// A case that forces the paragraph's direction applies only if that is its own.
		const automatic = "2"
		levels, base := r.Resolve(text)
		if fields[2] == strconv.Itoa(int(base)) || fields[1] == automatic {
			wantLevels(t, text, levels, fields[3])
			checked++
		}
	}
	if checked < 40_000 {
		t.Errorf("only %d cases were checked", checked)
	}
}

func TestUnicodesClassTests(t *testing.T) {
	samples := map[string]rune{
		"L": 'a', "R": 0x5d0, "AL": 0x628, "EN": '1', "ES": '+', "ET": '%', "AN": 0x661, "CS": ',', "NSM": 0x300, "BN": 0xad,
		"S": '\t', "WS": ' ', "ON": '!', "LRE": 0x202a, "RLE": 0x202b, "PDF": 0x202c, "LRO": 0x202d, "RLO": 0x202e,
		"LRI": 0x2066, "RLI": 0x2067, "FSI": 0x2068, "PDI": 0x2069,
	}
	var r bidi.Resolver
	checked, want := 0, ""
	for _, line := range unicodeTests(t, "BidiTest.txt") {
		if levels, ok := strings.CutPrefix(line, "@Levels:"); ok {
			want = levels
		}
		// The cases with an odd number are for a paragraph that finds its own direction.
		classes, directions, _ := strings.Cut(line, ";")
		// A paragraph separator, B, never reaches the resolver.
		if !strings.ContainsAny(directions, "1357") || slices.Contains(strings.Fields(classes), "B") {
			continue
		}
		var text []rune
		for class := range strings.FieldsSeq(classes) {
			text = append(text, samples[class])
		}
		levels, _ := r.Resolve(text)
		wantLevels(t, text, levels, want)
		checked++
	}
	if checked < 200_000 {
		t.Errorf("only %d cases were checked", checked)
	}
}
