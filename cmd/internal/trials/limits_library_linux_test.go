package trials

import (
	"errors"
	"flag"
	"fmt"
	"image"
	"os"
	"strings"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/drawable/sheet"
	"github.com/multiplane2d/multiplane/drawable/text"
	"github.com/multiplane2d/multiplane/gameobj"
	"github.com/multiplane2d/multiplane/render"
)

var cappedCall = flag.String("capped.call", "", "makes this process the one that tries the named call")

// A call goes past a limit that the command has no way to.
type call struct {
	try   func(sys *drawable.System) error
	cause string
	// large is for one whose arguments alone are too much for tightCap.
	large bool
}

func second[T any](_ T, err error) error { return err }

func loadSheet(f files) func(*drawable.System) error {
	return func(sys *drawable.System) error {
		f.write(".")
		return second(sheet.Load(sys, os.DirFS("."), "sheet.json"))
	}
}

func loadFont(contents string) func(*drawable.System) error {
	return func(*drawable.System) error {
		files{"font.ttf": contents}.write(".")
		return second(text.Load(os.DirFS("."), "font.ttf"))
	}
}

func setText(s string, style text.Style) func(*drawable.System) error {
	return func(sys *drawable.System) error { return text.NewCache(sys).New().Set(s, style) }
}

func libraryCalls() map[string]call {
	const frame = `{"filename": "f", "frame": {"x": 0, "y": 0, "w": 1, "h": 1}}`
	trimmed := func(width, height int) string {
		return fmt.Sprintf(`{"filename": "f", "frame": {"x": 0, "y": 0, "w": 1, "h": 1}, "trimmed": true,
			"spriteSourceSize": {"x": 0, "y": 0, "w": 1, "h": 1}, "sourceSize": {"w": %d, "h": %d}}`, width, height)
	}
	sheetOf := func(page, frames string) func(*drawable.System) error {
		return loadSheet(files{"page.gif": page, "sheet.json": `{"frames": [` + frames + `], "meta": {"image": "page.gif"}}`})
	}
	pages := func(count int, page string) func(*drawable.System) error {
		f, list := files{}, make([]string, count)
		for i := range list {
			f[fmt.Sprint(i, ".gif")] = page
			list[i] = fmt.Sprintf(`{"image": "%d.gif", "frames": [%s]}`, i, frame)
		}
		f["sheet.json"] = `{"textures": [` + strings.Join(list, ",") + `]}`
		return loadSheet(f)
	}
	small, huge := claimGIF(1, 1, 1), image.Rect(0, 0, 32767, 32767) // a rectangle is an image
	return map[string]call{
		"image":         {try: func(sys *drawable.System) error { return second(sys.AddImage(huge)) }, cause: "134217728"},
		"endless image": {try: func(sys *drawable.System) error { return second(sys.AddImage(image.Black)) }, cause: "32767"},
		"particles": {cause: "4194304", large: true, try: func(sys *drawable.System) error {
			return sys.SetShape(sys.Acquire(), drawable.Particles{List: make([]drawable.Particle, drawable.MaxParts+1)})
		}},
		"triangles": {cause: "4194304", try: func(sys *drawable.System) error {
			mesh := drawable.Mesh{Vertices: make([]drawable.Vertex, 1), Indices: make([]uint32, 3*drawable.MaxParts+3)}
			return second(sys.AddGeometry(mesh))
		}},
		"cells in view": {cause: "4194304", try: func(sys *drawable.System) error {
			id, tiny := sys.Acquire(), drawable.Times(0.01)
			check(sys.SetShape(id, drawable.Repeat{Width: 1e6, Height: 1e6}))
			check(sys.Set(id, drawable.Props{Image: must(sys.AddImage(cutOut(2, 2, 0))), Scale: tiny, Rotation: 5, Blend: render.Copy}))
			must(sys.Frame(drawable.Screen{Width: 4096, Height: 4096}))
			return sys.Faults()[0]
		}},
		"shader": {cause: "262144", try: func(*drawable.System) error {
			return second(render.NewShader(strings.Repeat(" ", render.MaxShaderBytes+1)))
		}},
		"room": {cause: "134217728", try: func(sys *drawable.System) error {
			return second(gameobj.NewRoom(sys, gameobj.Scenery{Backgrounds: []image.Image{huge}}))
		}},
		"walk-behinds": {cause: "134217728", try: func(sys *drawable.System) error {
			whole, mask := image.Rect(0, 0, 2048, 2048), gameobj.NewMask(2048, 2048)
			for area := 1; area < 256; area++ { // each has a pixel near two opposite corners
				mask.Paint(uint8(area), image.Rect(area, 0, area+1, 1))
				mask.Paint(uint8(area), image.Rect(2047-area, 2047, 2048-area, 2048))
			}
			return second(gameobj.NewRoom(sys, gameobj.Scenery{Backgrounds: []image.Image{whole}, WalkBehinds: mask}))
		}},

		"sheet JSON":        {try: loadSheet(files{"sheet.json": hole(1 << 31)}), cause: "32"},
		"sheet page":        {try: sheetOf(claimGIF(32767, 32767, 1), frame), cause: "134217728"},
		"sheet pages":       {try: pages(257, small), cause: "256"},
		"sheet page pixels": {try: pages(3, claimGIF(16384, 8192, 1)), cause: "268435456"},
		"sheet frames":      {try: sheetOf(small, strings.Repeat(frame+",", 1<<16)+frame), cause: "65536"},
		"sheet frame":       {try: sheetOf(small, trimmed(32768, 1)), cause: "32767"},
		"sheet restored":    {try: sheetOf(small, trimmed(8192, 8193)), cause: "67108864"},
		"sheet grid": {cause: "65536", try: func(sys *drawable.System) error {
			return second(sheet.Grid{CellWidth: 1, CellHeight: 1}.Cut(sys, image.Rect(0, 0, 8192, 8192)))
		}},

		"font file":    {try: loadFont(hole(text.MaxFontBytes + 1)), cause: "256 MiB"},
		"text length":  {try: setText(strings.Repeat("a", text.MaxLength+1), text.Style{}), cause: "65536"},
		"text size":    {try: setText("a", text.Style{Size: 1e9}), cause: "1024"},
		"text gap":     {try: setText("a\nb", text.Style{LineGap: 1e9}), cause: "1024"},
		"text outline": {try: setText("a", text.Style{Outline: 1e9}), cause: "32"},
	}
}

// inChild runs the calling test again in a capped process, with -capped.call set to name.
func inChild(t *testing.T, name string, limit int) {
	test, _, _ := strings.Cut(t.Name(), "/")
	status, out := capped(t, limit, t.TempDir(), must(os.Executable()), "-test.v", "-test.run=^"+test+"$", "-capped.call="+name)
	if status != 0 || !strings.Contains(out, "--- PASS: "+test) {
		t.Fatalf("under %d MiB: status %d\n%.600s", limit>>20, status, out)
	}
}

func TestLibraryRefusesUnderACap(t *testing.T) {
	calls := libraryCalls()
	if c, ok := calls[*cappedCall]; ok {
		if err := c.try(drawable.NewSystem()); !errors.Is(err, render.ErrLimit) || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("got %v, want the limit of %s", err, c.cause)
		}
		return
	}
	for name, c := range calls {
		t.Run(name, func(t *testing.T) {
			inChild(t, name, memoryCap)
			if !c.large {
				inChild(t, name, tightCap)
			}
		})
	}
}

func TestFontsThatClaimMuchAreRefusedUnderACap(t *testing.T) {
	const length = uint32(1<<31 - 1)
	tables := func(tags []string, entry func(tag string) string) (all string) {
		for _, tag := range tags {
			all += entry(tag)
		}
		return all
	}
	tags := []string{"cmap", "glyf", "head", "hhea", "hmtx", "loca", "maxp"}
	fonts := map[string]string{
		"tables": big("\x00\x01\x00\x00", uint16(len(tags)), zeros(6),
			tables(tags, func(tag string) string { return big(tag, zeros(8), length) })),
		"packed tables": big("wOFF\x00\x01\x00\x00", zeros(4), uint16(len(tags)), zeros(30),
			tables(tags, func(tag string) string { return big(tag, uint32(44+20*len(tags)), uint32(8), length, zeros(4)) }), "\x78\x9c", zeros(6)),
		"collection": big("ttcf\x00\x01\x00\x00", length, zeros(16)),
	}
	if font, ok := fonts[*cappedCall]; ok {
		if err := loadFont(font)(nil); err == nil || !strings.Contains(err.Error(), "font.ttf") {
			t.Errorf("got %v, want an error that names the file", err)
		}
		return
	}
	for name := range fonts {
		t.Run(name, func(t *testing.T) { inChild(t, name, tightCap) })
	}
}
