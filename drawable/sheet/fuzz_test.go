package sheet_test

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/drawable/sheet"
)

var seeds = []string{twoTextures, withSlices, `{"frames": [{"frame": {"x": 1, "y": 2, "w": 3, "h": 4}, "rotated": true, "duration": 5,
	"spriteSourceSize": {"x": 1, "y": 2, "w": 3, "h": 4}, "sourceSize": {"w": 9, "h": 9}}], "meta": {"related_multi_packs": ["a.json"]}}`}

// exercise reports whether text loads. Whatever does must be usable.
func exercise(t *testing.T, page *fstest.MapFile, text string) bool {
	sys := drawable.NewSystem()
	defer wantNoImages(t, sys)
	s, err := sheet.Options{MaxRestoredPixels: 1 << 16}.Load(sys, fstest.MapFS{"a.json": textFile(text), "a.png": page, "b.png": page}, "a.json")
	if err != nil {
		wantError(t, err, "a.json: ")
		return false
	}
	defer s.Release()
	id := sys.Acquire()
	use := func(f sheet.Frame) {
		if f.Image == (drawable.Image{}) {
			return
		}
		if info := must(sys.ImageInfo(f.Image)); info.Width*info.Height != f.Width*f.Height {
			t.Errorf("%s: frame %+v has image %+v", text, f, info)
		}
		check(sys.SetShape(id, f.NineSlice(20, 20)))
	}
	for i, f := range s.Frames {
		use(f)
		for _, name := range s.SliceNames() {
			use(must(s.Slice(name, i)).Frame)
		}
	}
	for _, a := range s.Animations {
		use(a.At(time.Hour))
	}
	return true
}

func FuzzLoad(f *testing.F) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	page := pngFile(art(32, 32))
	f.Fuzz(func(t *testing.T, text string) { exercise(t, page, text) })
}

func TestChangedNumbers(t *testing.T) {
	rng, page := rand.New(rand.NewPCG(5, 6)), pngFile(art(32, 32))
	values := strings.Fields(`0 1 2 7 -1 -9 31 33 268435456 -268435456 1e300 0.5 null "3" "NaN" {} []`)
	number := regexp.MustCompile(`: -?\d+`)
	loaded := 0
	for i := range 1500 {
		text := number.ReplaceAllStringFunc(seeds[i%len(seeds)], func(old string) string {
			if rng.IntN(12) > 0 {
				return old
			}
			return ": " + values[rng.IntN(len(values))]
		})
		if exercise(t, page, text) {
			loaded++
		}
	}
	if loaded < 300 {
		t.Errorf("only %d changed files loaded, which tests little", loaded)
	}
}

func BenchmarkLoad(b *testing.B) {
	sys, fsys := drawable.NewSystem(), folder(`{"frames": [`+strings.Repeat(cell+",", 999)+cell+`]}`)
	for b.Loop() {
		must(sheet.Load(sys, fsys, "a.json")).Release()
	}
}
