package text

import (
	"os"
	"slices"
	"testing"

	"github.com/go-text/typesetting/font"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render/testenv"
)

func TestAnAccentedLetterHoldsItsBaseAndMoreAbove(t *testing.T) {
	f, err := Load(os.DirFS(testenv.Data(t, "faults", "testdata")), "TestCFFThree.otf")
	must(t, err)
	st := Style{Font: f, Size: 50, Aliased: true}
	for base, accented := range map[string]string{"A": "À", "U": "Ü"} {
		plain, got := picture(t, base, st, drawable.Props{}), picture(t, accented, st, drawable.Props{})
		top := slices.Index(plain.Pix, 255)
		if !slices.Equal(got.Pix[top:], plain.Pix[top:]) || !slices.Contains(got.Pix[:top], 255) {
			t.Errorf("%s is not %s with an accent above", accented, base)
		}
	}
}

func TestComponents(t *testing.T) {
	// A program writes a small number n as n+139, and calls its first routine as -107.
	const zero, firstRoutine, grave, germandbls = 139, 139 - 107, 193, 251
	const hstemhm, hintmask, callsubr, callgsubr, back, endchar = 18, 19, 10, 29, 11, 14
	large := func(n int) []byte { return []byte{247, byte(n - 108)} }
	a := &accents{
		names:          []uint16{0, 34, 124, 149}, // .notdef, A, grave, germandbls
		globalRoutines: [][]byte{{zero + 'A', back}},
		localRoutines:  [][]byte{append(large(grave), endchar)},
		programs: [][]byte{
			{zero + 9, endchar},
			{zero + 9, zero + 1, zero - 2, firstRoutine, callgsubr, firstRoutine, callsubr},
			slices.Concat([]byte{zero, zero + 5, hstemhm, hintmask, endchar, zero, zero}, large(germandbls), large(grave), []byte{endchar}),
			{zero, zero, zero + 'B', zero + 'A', endchar},
		},
	}
	for id, want := range [][]component{nil, {{id: 1}, {2, 1, -2}}, {{id: 3}, {id: 2}}, nil, nil} {
		if got := a.components(font.GID(id)); !slices.Equal(got, want) {
			t.Errorf("glyph %d is made of %v, want %v", id, got, want)
		}
	}
}
