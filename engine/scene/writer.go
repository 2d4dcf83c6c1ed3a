package scene

import (
	"fmt"
	"image"
	"image/color"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"
)

// writer makes JSON laid out for people: one drawable, or one row of tiles, to a line.
type writer struct {
	text  []byte
	lined []bool // for each open bracket: whether its contents have begun a line
	// fresh is set where no comma is due: after an opening bracket, a key or a line break.
	fresh bool
}

func (w *writer) separate() {
	if !w.fresh && len(w.text) > 0 {
		w.text = append(w.text, ", "...)
	}
	w.fresh = false
}

// line puts what follows on a line of its own.
func (w *writer) line() *writer {
	if !w.fresh {
		w.text = append(w.text, ',')
	}
	w.lined[len(w.lined)-1], w.fresh = true, true
	w.indent()
	return w
}

func (w *writer) indent() {
	w.text = append(w.text, '\n')
	for _, lined := range w.lined {
		if lined {
			w.text = append(w.text, "  "...)
		}
	}
}

func (w *writer) open(bracket byte) {
	w.separate()
	w.text, w.lined, w.fresh = append(w.text, bracket), append(w.lined, false), true
}

func (w *writer) close(bracket byte) {
	last := len(w.lined) - 1
	lined := w.lined[last]
	w.lined = w.lined[:last]
	if lined {
		w.indent()
	}
	w.text, w.fresh = append(w.text, bracket), false
}

func (w *writer) key(key string) *writer {
	w.string(key)
	w.text, w.fresh = append(w.text, ": "...), true
	return w
}

func (w *writer) literal(text string) {
	w.separate()
	w.text = append(w.text, text...)
}

func (w *writer) string(s string) {
	w.separate()
	w.text, _ = jsontext.AppendQuote(w.text, s) // only invalid UTF-8 fails, and callers let none in
}

// number writes the shortest text that reads back as exactly x.
func (w *writer) number(x float64) {
	w.separate()
	w.text = jsontext.AppendFloat(w.text, x, 64)
}

// floats writes the shortest texts that read back as exactly these 32-bit numbers.
func (w *writer) floats(xs []float32) {
	w.open('[')
	for _, x := range xs {
		w.float(x)
	}
	w.close(']')
}

func (w *writer) float(x float32) {
	w.separate()
	w.text = jsontext.AppendFloat(w.text, float64(x), 32)
}

func (w *writer) integer(n int) { w.literal(strconv.Itoa(n)) }

func (w *writer) numbers(xs ...float64) {
	w.open('[')
	for _, x := range xs {
		w.number(x)
	}
	w.close(']')
}

func (w *writer) rect(r image.Rectangle) {
	w.numbers(float64(r.Min.X), float64(r.Min.Y), float64(r.Dx()), float64(r.Dy()))
}

func (w *writer) color(c color.NRGBA) {
	channels := []byte{c.R, c.G, c.B, c.A}
	if c.A == 255 {
		channels = channels[:3]
	}
	w.string(fmt.Sprintf("#%x", channels))
}

// The methods below write a field unless it has its usual value.

func (w *writer) optionalNumber(key string, x, usual float64) {
	if x != usual {
		w.key(key).number(x)
	}
}

func (w *writer) optionalPair(key string, x, y, usual float64) {
	if x != usual || y != usual {
		w.key(key).numbers(x, y)
	}
}

func (w *writer) optionalString(key, s, usual string) {
	if s != usual {
		w.key(key).string(s)
	}
}

func (w *writer) optionalFlag(key string, on bool) {
	if on {
		w.key(key).literal("true")
	}
}
