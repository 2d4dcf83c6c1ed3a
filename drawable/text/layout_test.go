package text

import (
	"bytes"
	"slices"
	"strings"
	"testing"
	"unicode"

	"pgregory.net/rapid"

	"github.com/multiplane2d/multiplane/drawable"
)

// typed returns the layout of s in the grid font, with a dot for an empty cell and | between lines.
func typed(t testing.TB, c *Cache, s string, st Style) string {
	st.Font = FromFace(grid(unicode.MaxRune + 1))
	must(t, c.lay([]Run{{Text: s}}, &st))
	cells := make([][]rune, c.layout.height/10)
	for i := range cells {
		cells[i] = []rune(strings.Repeat(".", c.layout.width/10))
	}
	for _, spot := range c.layout.spots {
		cells[spot.y.floor()/10-1][spot.x.floor()/10] = rune(spot.id)
	}
	var lines []string
	for _, line := range cells {
		lines = append(lines, string(line))
	}
	return strings.Join(lines, "|")
}

func TestLayout(t *testing.T) {
	const a, b, g = "\u05d0", "\u05d1", "\u05d2" // Hebrew
	c := open(t)
	for _, tc := range []struct {
		in    string
		style Style
		want  string
	}{
		{"", Style{}, ""},
		{"ab ", Style{}, "ab "},
		{"\ufeffa\r\n\nbc\rd\n", Style{}, "a.|..|bc|d.|.."},
		{"a\tb\x00\xff", Style{}, "a    b\ufffd"},
		{"e\u0301", Style{}, "é"},
		{"a\nb", Style{LineGap: 10}, "a|.|b"},
		{"ab cd   ef", Style{Wrap: 50}, "ab cd|ef..."},
		{"ab cd", Style{Wrap: 49}, "ab|cd"},
		{"a b\u00a0c", Style{Wrap: 30}, "a..|b\u00a0c"},
		{"a bcdefgh", Style{Wrap: 30}, "a..|bcd|efg|h.."},
		{"ab", Style{Wrap: 1}, "a|b"},
		{"ab-cd", Style{Wrap: 40}, "ab-|cd."},
		{"一二三。四五", Style{Wrap: 30}, "一二.|三。四|五.."},
		{"abc d", Style{Wrap: 30, Align: Center}, "abc|.d."},
		{"abc d", Style{Wrap: 30, Align: Right}, "abc|..d"},
		{a + b + " " + g, Style{Wrap: 20}, b + a + "|." + g},
		{a + b + " " + g, Style{Wrap: 20, Align: Left}, b + a + "|" + g + "."},
		{a + b + " xy!", Style{}, "!xy " + b + a},
		{"x " + a + " 12 " + b + " y", Style{}, "x " + b + " 12 " + a + " y"},
		{a + b + " " + g, Style{Width: 50}, "." + g + " " + b + a},
		{"x\n" + a, Style{Width: 30}, "x..|.." + a},
		{"x " + a + "\t" + b, Style{}, "x " + a + "    " + b},
		{a + "(" + b + ")<", Style{}, ">(" + b + ")" + a},
		{"abc\nd  \n\t\ne", Style{Align: Right}, "abc|..d|...|..e"},
		{"abc \r\nd \u200e\ne", Style{Align: Center}, "abc|.d.|.e."},
		{"ab\u00adcd", Style{Wrap: 40}, "abcd"},
		{"ab\u00adcd", Style{Wrap: 30}, "ab-|cd."},
		{"a\u00adbc\u00adde", Style{Wrap: 30}, "a-.|bc-|de."},
		{"a bc\u00adde", Style{Wrap: 40}, "a...|bcde"},
		{"abc\u00adde", Style{Wrap: 30}, "ab.|cde"},
		{"ab\u00ad cd\u00ad", Style{Wrap: 30}, "ab|cd"},
		{a + b + "\u00ad" + g + a, Style{Wrap: 30}, "-" + b + a + "|." + a + g},
		{"\u0e01\u0e02\u200b\u0e03\u0e04", Style{Wrap: 30}, "\u0e01\u0e02|\u0e03\u0e04"},
		{"x " + a + b + " 1.5 y", Style{}, "x 1.5 " + b + a + " y"},
	} {
		if got := typed(t, c, tc.in, tc.style); got != tc.want {
			t.Errorf("%+q is laid out as %+q, want %+q", tc.in, got, tc.want)
		}
	}
}

func TestWrappingFitsAndLosesOnlySpaces(t *testing.T) {
	c := open(t)
	rapid.Check(t, func(r *rapid.T) {
		s := rapid.StringOf(rapid.RuneFrom([]rune("ab1  -(\n一。\u05d0\u0628"))).Draw(r, "s")
		wrap := rapid.IntRange(10, 90).Draw(r, "wrap")
		got := typed(t, c, s, Style{Wrap: float64(wrap)})
		inked := func(s string) []rune {
			return slices.Sorted(slices.Values([]rune(strings.NewReplacer(")", "(", " ", "", "\n", "", ".", "", "|", "").Replace(s))))
		}
		if c.layout.width > wrap || !slices.Equal(inked(got), inked(s)) {
			r.Fatalf("laid out as %+q", got)
		}
	})
}

func TestFallback(t *testing.T) {
	c := open(t)
	latin, rest := FromFace(grid(128)), FromFace(grid(unicode.MaxRune))
	check := func(f *Font, want ...*source) {
		t.Helper()
		must(t, c.lay([]Run{{Text: "aЖ世"}}, &Style{Font: f}))
		for i, s := range c.layout.spots {
			if want[i] == nil && s.source.name != "built-in font" || want[i] != nil && s.source != want[i] {
				t.Errorf("letter %d comes from the wrong font", i)
			}
		}
	}
	check(latin, latin.sources[0], nil, latin.sources[0])
	check(latin.WithFallback(rest), latin.sources[0], rest.sources[0], rest.sources[0])
	check((*Font)(nil).WithFallback(rest), nil, nil, rest.sources[0])
}

func TestArabicLettersJoin(t *testing.T) {
	f, err := Parse(libraryFont(t, "github.com/go-text/typesetting", "Amiri-Regular.ttf"))
	must(t, err)
	c := open(t)
	must(t, c.lay([]Run{{Text: "\u0639\u0639\u0639"}}, &Style{Font: f}))
	s := c.layout.spots
	if len(s) != 3 || s[0].id == s[1].id || s[1].id == s[2].id || s[0].letter != 2 || s[0].x >= s[2].x {
		t.Errorf("want three forms with the last at the left, got %+v", s)
	}
}

func TestALineIsAsTallAsItsFonts(t *testing.T) {
	c := open(t)
	st := Style{Font: FromFace(grid(128)), Size: 40} // The fallback is the built-in font.
	_, tall, err := c.Measure("Ж", Style{Size: 40})
	must(t, err)
	must(t, c.lay([]Run{{Text: "a\nЖ\na"}}, &st))
	if want := 10 + int(tall) + 10; c.layout.height != want || c.layout.spots[0].y != 10*pixel || c.layout.spots[2].y.floor() != want {
		t.Errorf("the box is %d high, want %d, with glyphs at %+v", c.layout.height, want, c.layout.spots)
	}
}

func TestALigatureComesApartAtASoftHyphen(t *testing.T) {
	f, err := Parse(libraryFont(t, "github.com/go-text/typesetting", "Roboto-Regular.ttf"))
	must(t, err)
	c := open(t)
	st := Style{Font: f, Wrap: 40}
	must(t, c.lay([]Run{{Text: "f\u00adi"}}, &Style{Font: f}))
	if c.layout.paragraph.cells[2].hasGlyph {
		t.Fatal("the font has no such ligature")
	}
	got, want := picture(t, "Golf\u00adinsel", st, drawable.Props{}), picture(t, "Golf-\ninsel", st, drawable.Props{})
	if !bytes.Equal(got.Pix, want.Pix) {
		t.Error("it differs from the same lines with a hyphen typed")
	}
}
