package text

import (
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"
	"unicode"

	"github.com/multiplane2d/multiplane/render/testenv"
)

// phrase returns words, numbers and punctuation, with brackets, isolates, embeddings and
// overrides nested in them. The direction codes have words next to them, because FriBidi
// 1.0.8 departs from Unicode's rules for numbers, spaces and brackets that stand there.
// Package bidi tests such cases against Unicode's own files.
func phrase(random *rand.Rand, depth int) string {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	// FriBidi puts no joining forms in place of these Arabic letters.
	word := func() string {
		return pick("ab", "xyz", "\u05d0\u05d1", "\u05d2\u05d3\u05d4", "\u0752\u0753\u0754", "\u0750\u0751")
	}
	var s strings.Builder
	for range 1 + random.IntN(4) {
		switch kind := random.IntN(10); {
		case kind < 4 || depth == 0 && kind > 6:
			s.WriteString(word())
		case kind < 7:
			s.WriteString(pick("12", "3,45", "6%", "$7", "-8", "1+2", "9:30", "\u0661\u0662", "\u0663,\u0664", "\u06f1\u06f2"))
		case kind == 7:
			pair := pick("()", "[]", "{}")
			s.WriteString(pair[:1] + phrase(random, depth-1) + pair[1:])
		case kind == 8:
			s.WriteString(pick("\u2066", "\u2067", "\u2068") + word() + " " + phrase(random, depth-1) + word() + "\u2069")
		default:
			s.WriteString(pick("\u202a", "\u202b", "\u202d", "\u202e") + word() + " " + phrase(random, depth-1) + "\u202c " + word())
		}
		s.WriteString(pick(" ", " ", " ", "", ", ", "! ", ": ", " - ", "\u200e ", "\u200f "))
	}
	return s.String()
}

func TestOrderIsFriBidis(t *testing.T) {
	if _, err := exec.LookPath("fribidi"); err != nil {
		testenv.Missing(t, "the fribidi command")
	}
	random := rand.New(rand.NewPCG(1, 2))
	phrases := make([]string, 5000)
	for i := range phrases {
		phrases[i] = phrase(random, 2)
	}
	judge := exec.CommandContext(t.Context(), "fribidi", "--nobreak", "--nopad")
	judge.Stdin = strings.NewReader(strings.Join(phrases, "\n") + "\n")
	out, err := judge.Output()
	must(t, err)
	visible := func(r rune) rune {
		if unicode.Is(unicode.Cf, r) {
			return -1
		}
		return r
	}
	c, lines := open(t), strings.Split(string(out), "\n")
	for i, s := range phrases {
		if got, want := typed(t, c, s, Style{}), strings.Map(visible, lines[i]); got != want {
			t.Errorf("%+q is laid out as %+q, want %+q", s, got, want)
		}
	}
}
