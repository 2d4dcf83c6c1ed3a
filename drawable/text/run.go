package text

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"math"
	"strconv"

	"github.com/multiplane2d/multiplane/drawable"
)

// Run is a stretch of a text with a look of its own. Its zero fields take after the
// text's [Style]. Nothing in Text is markup, so it may be whatever a player typed.
type Run struct {
	// Image stands in the line as one letter, before the run's Text if it has both.
	// It is centred on the height of the style's font, and has no outline.
	Image drawable.Image
	Text  string
	// Number follows the Text. With it, a score that is set in each frame needs no string.
	Number Number
	Font   *Font
	// Size is the height of the em. It also scales Image to that height.
	Size float64
	// Color fills the letters, and multiplies Image. The style's colour leaves images alone.
	Color color.NRGBA
}

// Number is a whole number in a [Run]. The zero Number shows nothing.
type Number struct {
	value int
	set   bool
}

// Int returns the Number that shows n in decimal digits.
func Int(n int) Number { return Number{n, true} }

// longestNumber is the bytes in the lowest int of 64 bits.
const longestNumber = 20

// appendDigits appends nothing for the zero Number.
func (n Number) appendDigits(to []byte) []byte {
	if !n.set {
		return to
	}
	return strconv.AppendInt(to, int64(n.value), 10)
}

// objectReplacement is the character by which Unicode's rules know an image in a line.
const objectReplacement = "\ufffc"

// span is the text or the image of a run, with what it takes from the style filled in.
type span struct {
	text  string
	font  *Font
	em    unit
	color drawable.Color

	image drawable.Image
	scale float64
	size  image.Point // once scaled
}

func (s *span) isImage() bool { return s.image != drawable.Image{} }

// length counts the bytes of some runs, and one for each run after the first, since empty ones cost too.
func length(runs []Run) int {
	n := max(len(runs)-1, 0)
	var digits [longestNumber]byte
	for i := range runs {
		n += min(len(runs[i].Text), math.MaxInt32-n)
		n += min(len(runs[i].Number.appendDigits(digits[:0])), math.MaxInt32-n)
	}
	return n
}

// appendSpans checks a run and appends its spans.
func (r *Run) appendSpans(spans []span, st *Style, sys *drawable.System) ([]span, error) {
	own := Style{Font: cmp.Or(r.Font, st.Font), Size: cmp.Or(r.Size, st.Size)}
	if err := own.check(); err != nil {
		return spans, err
	}
	s := span{font: own.Font, em: own.em(), color: colorOr(r.Color, st.Color)}
	if r.Image != (drawable.Image{}) {
		info, err := sys.ImageInfo(r.Image)
		if err != nil {
			return spans, fmt.Errorf("text: %w", err)
		}
		picture := s
		picture.text, picture.image, picture.color = objectReplacement, r.Image, colorOr(r.Color, drawable.Color{})
		picture.scale, picture.size = 1, image.Pt(info.Width, info.Height)
		if r.Size > 0 && info.Height > 0 {
			picture.scale = r.Size / float64(info.Height)
			picture.size = image.Pt(int(math.Round(picture.scale*float64(info.Width))), int(math.Round(r.Size)))
		}
		spans = append(spans, picture)
	}
	s.text = r.Text
	spans = append(spans, s)
	var digits [longestNumber]byte
	for _, digit := range r.Number.appendDigits(digits[:0]) {
		s.text = string([]byte{digit}) // A string of one byte takes no memory.
		spans = append(spans, s)
	}
	return spans, nil
}

// colorOr returns c, or otherwise if c is the zero value.
func colorOr(c color.NRGBA, otherwise drawable.Color) drawable.Color {
	if c == (color.NRGBA{}) {
		return otherwise
	}
	return drawable.RGBA(c.R, c.G, c.B, c.A)
}
