package scene

import (
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/multiplane2d/multiplane/render"
)

// reader takes typed values from JSON. After its first failure every value is
// zero and every loop ends, so callers look at err once, at the end.
type reader struct {
	dec   *jsontext.Decoder
	err   error
	errAt position
}

// at returns the position of the token last read.
func (r *reader) at() position { return position(r.dec.InputOffset()) }

func (r *reader) fail(format string, args ...any) { r.failAt(r.at(), format, args...) }

func (r *reader) failAt(at position, format string, args ...any) {
	if r.err == nil {
		r.err, r.errAt = fmt.Errorf(format, args...), at
	}
}

// check fails at the token last read, unless err is nil.
func (r *reader) check(err error) {
	switch {
	case err == nil:
	case errors.Is(err, io.EOF):
		r.fail("the file is empty")
	case errors.Is(err, io.ErrUnexpectedEOF):
		r.fail("the file is cut off")
	default:
		r.fail("%w", err)
	}
}

// expect reports whether the next value is of the kind, and fails if it is not.
func (r *reader) expect(kind jsontext.Kind, want string) bool {
	if r.err != nil {
		return false
	}
	if r.dec.PeekKind() == kind {
		return true
	}
	token, err := r.dec.ReadToken()
	r.check(err)
	switch token.Kind() {
	case '{':
		r.fail("want %s, not an object", want)
	case '[':
		r.fail("want %s, not an array", want)
	case '"':
		r.fail("want %s, not the string %s", want, quoted(token.String()))
	case '0':
		r.fail("want %s, not a number", want)
	default:
		r.fail("want %s, not %v", want, token)
	}
	return false
}

// take reads the next token if it is of the kind.
func (r *reader) take(kind jsontext.Kind) bool {
	if r.err != nil || r.dec.PeekKind() != kind {
		return false
	}
	_, err := r.dec.ReadToken()
	r.check(err)
	return err == nil
}

func (r *reader) null() bool { return r.take('n') }

// begin reads the bracket that opens an object or an array, and returns its position.
func (r *reader) begin(kind jsontext.Kind, want string) position {
	if r.expect(kind, want) {
		r.take(kind)
	}
	return r.at()
}

func (r *reader) beginObject() position { return r.begin('{', "an object") }

// keys yields the keys of the object just begun. The loop's body reads each value.
func (r *reader) keys(yield func(key []byte) bool) {
	for !r.take('}') && r.err == nil {
		if key := r.text(); r.err != nil || !yield(key) {
			return
		}
	}
}

// elements reads an array. The loop's body reads each element.
func (r *reader) elements(yield func() bool) {
	r.begin('[', "an array")
	for !r.take(']') && r.err == nil && yield() {
	}
}

func (r *reader) unknown(key []byte, owner string) {
	r.fail("%s has no field %s", owner, quoted(key))
}

func (r *reader) scalar(kind jsontext.Kind, want string) []byte {
	if !r.expect(kind, want) {
		return nil
	}
	value, err := r.dec.ReadValue()
	r.check(err)
	return value
}

// text reads a string, which stays valid until the next read.
func (r *reader) text() []byte {
	raw := r.scalar('"', "a string")
	if r.err != nil {
		return nil
	}
	if bytes.IndexByte(raw, '\\') < 0 {
		return raw[1 : len(raw)-1]
	}
	text, err := jsontext.AppendUnquote(nil, raw)
	r.check(err)
	return text
}

func (r *reader) boolean() bool {
	if r.take('f') {
		return false
	}
	return r.expect('t', "true or false") && r.take('t')
}

func (r *reader) number() float64 { return r.numberOfSize(64) }

func (r *reader) numberOfSize(bits int) float64 {
	raw := r.scalar('0', "a number")
	if r.err != nil {
		return 0
	}
	x, err := strconv.ParseFloat(string(raw), bits)
	if err != nil {
		r.fail("the number is too large")
		return 0
	}
	return x
}

// float reads a number for a shader. It is rounded once, straight to 32 bits.
func (r *reader) float() float32 { return float32(r.numberOfSize(32)) }

// span is the range that a number must lie in.
type span struct {
	low, high float64
	whole     bool
}

// maxWhole bounds pixel coordinates, so that the sum of two fits any int.
const maxWhole = 1_000_000_000

// These stand in for constants, which a struct cannot be.
func anyNumber() span            { return span{math.Inf(-1), math.Inf(1), false} }
func notNegative() span          { return span{0, math.Inf(1), false} }
func fraction() span             { return span{0, 1, false} }
func whole(low, high int64) span { return span{float64(low), float64(high), true} }

func (r *reader) numberIn(s span) float64 {
	x := r.number()
	switch {
	case s.whole && x != math.Trunc(x):
		r.fail("want a whole number, not %v", x)
	case x < 0 && s.low == 0:
		r.fail("%v is negative", x)
	case x < s.low || x > s.high:
		r.fail("%s is outside %.0f to %.0f", jsontext.Float(x), s.low, s.high)
	default:
		return x
	}
	return 0
}

// tuple reads an array with one number for each span, of which there are up to four.
func (r *reader) tuple(form string, spans ...span) (values [4]float64) {
	at, n := r.begin('[', form), 0
	for ; !r.take(']') && r.err == nil; n++ {
		if n == len(spans) {
			r.failAt(at, "want %s: the array is too long", form)
			break
		}
		values[n] = r.numberIn(spans[n])
	}
	if n < len(spans) {
		r.failAt(at, "want %s: the array is too short", form)
	}
	return values
}

func (r *reader) pair(form string, s span) (x, y float64) {
	v := r.tuple(form, s, s)
	return v[0], v[1]
}

func (r *reader) xy() (x, y float64)              { return r.pair("[x, y]", anyNumber()) }
func (r *reader) extent() (width, height float64) { return r.pair("[width, height]", notNegative()) }

func (r *reader) point(form string, low int64) image.Point {
	x, y := r.pair(form, whole(low, maxWhole))
	return image.Pt(int(x), int(y))
}

func (r *reader) pixelSize(least, most float64) image.Point {
	width, height := r.pair("[width, height]", span{0, math.Inf(1), true})
	switch {
	case min(width, height) < least:
		r.fail("each side must be at least %v", least)
	case max(width, height) > most:
		r.fail("%sx%s is %w of %v a side", jsontext.Float(width), jsontext.Float(height), render.ErrLimit, most)
	default:
		return image.Pt(int(width), int(height))
	}
	return image.Point{}
}

const rectForm = "[x, y, width, height]"

func (r *reader) pixelRect(least int64) image.Rectangle {
	corner, side := whole(least, maxWhole), whole(0, maxWhole)
	v := r.tuple(rectForm, corner, corner, side, side)
	return image.Rect(int(v[0]), int(v[1]), int(v[0]+v[2]), int(v[1]+v[3]))
}

func (r *reader) color() color.NRGBA {
	const form = `a colour, "#rrggbb" or "#rrggbbaa"`
	r.expect('"', form)
	text, c := r.text(), [4]byte{3: 255}
	if (len(text) == 7 || len(text) == 9) && text[0] == '#' {
		if _, err := hex.Decode(c[:], text[1:]); err == nil {
			return color.NRGBA{R: c[0], G: c[1], B: c[2], A: c[3]}
		}
	}
	r.fail("want %s, not %s", form, quoted(text))
	return color.NRGBA{}
}

// choice reads one of the words and returns its index.
func (r *reader) choice(words ...string) int {
	text := r.text()
	i := slices.IndexFunc(words, func(word string) bool { return word == string(text) })
	if i < 0 {
		r.fail("want one of %s, not %s", strings.Join(words, ", "), quoted(text))
		return 0
	}
	return i
}
