package bmfont

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io/fs"
	"os"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/drawable/imagefile"
	"github.com/multiplane2d/multiplane/drawable/text"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/render/testenv"
	"github.com/multiplane2d/multiplane/software"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// textForm has two glyphs of one pixel, which are the first two pixels of the page.
const textForm = `info face="Two dots" size=-3 charset= unicode=1 outline=0
common lineHeight=3 base=2 packed=0 alphaChnl=0 redChnl=0
page id=0 file="Art\My Page.PNG"
chars count=2
char id=65   x=0 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=4 page=0 chnl=4
char id=200  x=1 y=0 width=1 height=1 xoffset=-1 yoffset=2 xadvance=2 page=0 chnl=2
kernings count=1
kerning first=65 second=200 amount=-1
`

func xmlForm() string {
	quoted := regexp.MustCompile(`=([^" \n]*)([ \n])`).ReplaceAllString(textForm, `="$1"$2`)
	return `<?xml version="1.0" encoding="ISO-8859-1"?><font>` + regexp.MustCompile(`(?m)^.+$`).ReplaceAllString(quoted, "<$0/>") + "</font>"
}

func binaryForm() string {
	data := []byte("BMF\x03")
	for i, block := range []any{
		binaryInfo{Flags: isUnicode}, binaryCommon{LineHeight: 3, Base: 2}, []byte("Art\\My Page.PNG\x00"),
		[]char{{65, 0, 0, 1, 1, 0, 0, 4, 0, 4}, {200, 1, 0, 1, 1, -1, 2, 2, 0, 2}}, kerning{65, 200, -1},
	} {
		data = must(binary.Append(data, binary.LittleEndian, blockHeader{uint8(i + 1), uint32(binary.Size(block))}))
		data = must(binary.Append(data, binary.LittleEndian, block))
	}
	return string(data)
}

var orange, teal = color.NRGBA{255, 128, 0, 255}, color.NRGBA{0, 128, 128, 255}

func folder(font string, first, second color.NRGBA) fstest.MapFS {
	page := image.NewNRGBA(image.Rect(0, 0, 2, 1))
	page.SetNRGBA(0, 0, first)
	page.SetNRGBA(1, 0, second)
	var data bytes.Buffer
	must(0, png.Encode(&data, page))
	return fstest.MapFS{"a.fnt": {Data: []byte(font)}, "art/my page.png": {Data: data.Bytes()}}
}

// shoot returns a picture of the text's own size, on black.
func shoot(s string, style text.Style) *image.RGBA {
	sys := drawable.NewSystem()
	shown := text.NewCache(sys).New()
	must(0, shown.Set(s, style))
	width, height := shown.Size()
	r := software.New()
	defer r.Close()
	screen := drawable.Screen{Width: int(width), Height: int(height), Background: color.NRGBA{A: 255}}
	return must(render.Screenshot(r, must(sys.Frame(screen))))
}

func TestEveryFormGivesThePicture(t *testing.T) {
	want := image.NewRGBA(image.Rect(0, 0, 5, 3))
	draw.Draw(want, want.Rect, image.Black, image.Point{}, draw.Src)
	want.Set(0, 0, orange)
	want.Set(2, 2, teal)
	for _, font := range []string{
		textForm, xmlForm(), binaryForm(),
		"\ufeff" + strings.ReplaceAll(textForm, "\n", "\r\n"),
		strings.ReplaceAll(textForm, "\n", "\r"),
		strings.ReplaceAll(textForm, " x=", ` letter=""" x=`),
		strings.Replace(textForm, "xadvance=4", "xadvance=3.9", 1),
		strings.Replace(xmlForm(), "Two dots", "Caf\xe9 & Co", 1),
	} {
		got := shoot("AÈ", text.Style{Font: must(Load(folder(font, orange, teal), "A.FNT"))})
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%q gives %v", font, got)
		}
	}
}

func TestChannels(t *testing.T) {
	grey := func(v, a uint8) color.NRGBA { return color.NRGBA{v, v, v, a} }
	for name, c := range map[string]struct {
		changes       []string
		first, second color.NRGBA
		want          [2]uint8 // the green of each glyph, in a green style over black
	}{
		"colours are multiplied": {nil, orange, grey(255, 51), [2]uint8{128, 51}},
		"no alpha":               {nil, grey(255, 255), grey(90, 255), [2]uint8{255, 90}},
		"coverage in all four":   {nil, grey(255, 255), grey(90, 90), [2]uint8{255, 90}},
		"colours set to zero":    {[]string{"redChnl=0", "redChnl=3"}, grey(0, 255), grey(0, 90), [2]uint8{255, 90}},
		"painted over since":     {[]string{"redChnl=0", "redChnl=3"}, orange, grey(0, 90), [2]uint8{128, 0}},
		"packed":                 {[]string{"packed=0", "packed=1"}, color.NRGBA{70, 1, 2, 0}, color.NRGBA{3, 90, 4, 5}, [2]uint8{70, 90}},
		"outline in the channel": {[]string{"alphaChnl=0", "alphaChnl=2", "outline=0", "outline=1"}, grey(200, 255), grey(100, 255), [2]uint8{145, 0}},
	} {
		font := must(Load(folder(strings.NewReplacer(c.changes...).Replace(textForm), c.first, c.second), "a.fnt"))
		shot := shoot("AÈ", text.Style{Font: font, Color: drawable.RGB(0, 255, 0)})
		if got := [2]uint8{shot.RGBAAt(0, 0).G, shot.RGBAAt(2, 2).G}; got != c.want || shot.RGBAAt(0, 0).R != 0 {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestCodePagesAndTheReplacement(t *testing.T) {
	for letter, changes := range map[string][]string{
		"И":          {"charset= unicode=1", `charset="RUSSIAN" unicode=0`},
		"È":          {"unicode=1", "unicode=0"},
		"\U0001f600": {"id=200", "id=-1"},
	} {
		font := must(Load(folder(strings.NewReplacer(changes...).Replace(textForm), orange, teal), "a.fnt"))
		if shot := shoot(letter+letter, text.Style{Font: font}); shot.RGBAAt(1, 2) != color.RGBA(teal) {
			t.Errorf("%s is not the second glyph after %q", letter, changes)
		}
	}
}

func TestAGlyphWithNoAreaIsBlankHoweverLong(t *testing.T) {
	for _, size := range []string{"width=0 height=60000", "width=60000 height=0"} {
		font := must(Load(folder(strings.Replace(textForm, "width=1 height=1", size, 1), orange, teal), "a.fnt"))
		shot := shoot("AÈ", text.Style{Font: font})
		if shot.RGBAAt(0, 0) != (color.RGBA{A: 255}) || shot.RGBAAt(2, 2) != color.RGBA(teal) {
			t.Errorf("with %s the picture is %v", size, shot)
		}
	}
}

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.HasPrefix(err.Error(), "a.fnt: ") || !strings.Contains(err.Error(), part) || strings.Contains(err.Error(), "\n") {
		t.Errorf("got error %v, want one line with the file and %q", err, part)
	}
}

func TestRefusals(t *testing.T) {
	changed := func(old, replacement string) string { return strings.Replace(textForm, old, replacement, 1) }
	for want, font := range map[string]string{
		"not a BMFont file":             `{"pages": []}`,
		"in text, XML or binary form":   `<map><char/></map>`,
		"version 2":                     "BMF\x02",
		"distance field":                textForm + "distanceField fieldType=msdf",
		`line 5: char has width="wide"`: changed("width=1", "width=wide"),
		"line 6: char has no yoffset":   textForm[:strings.Index(textForm, "yoffset=2")],
		`count=9", and lists 1`:         changed("count=1", "count=9"),
		"cut off or damaged":            strings.TrimSuffix(xmlForm(), "</font>"),
		"the file is cut off":           binaryForm()[:50],
		"outside its page":              changed("x=1", "x=9"),
		"side of character 65 is over":  changed("width=1", "width=4097"),
		"page 1, which the file":        changed("page=0", "page=1"),
		"file does not exist":           changed("My Page", "Lost"),
		"not a PNG":                     changed(`Art\My Page.PNG`, "a.fnt"),
	} {
		_, err := Load(folder(font, orange, teal), "a.fnt")
		wantError(t, err, want)
	}
	if _, err := Load(folder(changed("page id=0", "page id=256"), orange, teal), "a.fnt"); !errors.Is(err, render.ErrLimit) {
		t.Errorf("too many pages give %v", err)
	}
	if _, err := Load(fstest.MapFS{}, "a.fnt"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file gives %v", err)
	}
}

func TestRealFonts(t *testing.T) {
	fsys := os.DirFS(testenv.Data(t, "data", "bmfont"))
	shots := map[string]*image.RGBA{}
	for _, name := range append(must(fs.Glob(fsys, "*/*.fnt")), "pixijs/desyrel.xml") {
		shots[name] = shoot("ABCD DCBA", text.Style{Font: must(Load(fsys, name)), Color: drawable.RGB(255, 0, 0)})
		lit := 0
		for i := 0; i < len(shots[name].Pix); i += 4 {
			lit += int(shots[name].Pix[i] / 128)
		}
		if share := 100 * lit / (len(shots[name].Pix) / 4); share < 2 || share > 50 {
			t.Errorf("%s lights %d%% of its box", name, share)
		}
	}
	for _, pair := range [][2]string{
		{"cyotek/trebuchet-ms-text.fnt", "cyotek/trebuchet-ms-xml.fnt"},
		{"cyotek/trebuchet-ms-text.fnt", "cyotek/trebuchet-ms-bin.fnt"},
	} {
		if !reflect.DeepEqual(must(parse(must(fs.ReadFile(fsys, pair[0])))), must(parse(must(fs.ReadFile(fsys, pair[1]))))) {
			t.Errorf("%s differ", pair)
		}
	}
	// The letter S of this font is 35x74 pixels at (40, 1), with an offset of (5, 5).
	got := shoot("S", text.Style{Font: must(Load(fsys, "pixijs/desyrel.xml")), Width: 50})
	page := must(imagefile.Load(fsys, "pixijs/desyrel.png"))
	for y := range 74 {
		for x := range 35 {
			want := render.Premultiply(color.NRGBAModel.Convert(page.At(40+x, 1+y)).(color.NRGBA))
			r, g, b, _ := want.Channels()
			if c := got.RGBAAt(5+x, 5+y); c != (color.RGBA{uint8(r), uint8(g), uint8(b), 255}) {
				t.Fatalf("(%d, %d) of the letter is %v, want %d, %d, %d", x, y, c, r, g, b)
			}
		}
	}
}

func FuzzLoad(f *testing.F) {
	for _, seed := range []string{textForm, xmlForm(), binaryForm()} {
		f.Add(seed)
	}
	fsys := folder("", orange, teal)
	f.Fuzz(func(t *testing.T, data string) {
		fsys["a.fnt"].Data = []byte(data)
		font, err := Load(fsys, "a.fnt")
		if err != nil {
			wantError(t, err, "")
			return
		}
		if err := text.NewCache(drawable.NewSystem()).New().Set("AÈ \U0001f600", text.Style{Font: font, Outline: 1, Wrap: 9}); err != nil {
			t.Error(err)
		}
	})
}
