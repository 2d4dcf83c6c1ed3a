package ags

import (
	"fmt"
	"image"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
)

// values reads typed values from elements and, like a cursor, keeps its first
// error. An absent or empty value gives the fallback, because elements come
// and go between editor builds.
type values struct{ err error }

// reject records that a value is not what was wanted.
func (v *values) reject(e *element, name, wanted string) {
	if v.err == nil {
		text, line := e.value(name)
		v.err = fmt.Errorf("line %d: %s is %.40q, want %s", line, name, text, wanted)
	}
}

func parseValue[T any](v *values, e *element, name string, fallback T, parse func(string) (T, bool), wanted func() string) T {
	text := e.string(name)
	if text == "" {
		return fallback
	}
	parsed, ok := parse(text)
	if !ok {
		v.reject(e, name, wanted())
		return fallback
	}
	return parsed
}

func (v *values) int(e *element, name string, fallback int) int {
	return v.intIn(e, name, fallback, math.MinInt32, math.MaxInt32)
}

func (v *values) intIn(e *element, name string, fallback, low, high int) int {
	return parseValue(v, e, name, fallback, func(text string) (int, bool) {
		n, ok := parseInt(text)
		return n, ok && low <= n && n <= high
	}, func() string {
		if low == math.MinInt32 {
			return "a whole number"
		}
		return fmt.Sprintf("a whole number from %d to %d", low, high)
	})
}

func (v *values) bool(e *element, name string, fallback bool) bool {
	return parseValue(v, e, name, fallback, func(text string) (bool, bool) {
		b, err := strconv.ParseBool(text)
		return b, err == nil
	}, func() string { return "True or False" })
}

func (v *values) point(e *element, name string) image.Point {
	return parseValue(v, e, name, image.Point{}, func(text string) (image.Point, bool) {
		x, y, ok := parsePair(text, ",", parseInt)
		return image.Pt(x, y), ok
	}, func() string { return `two whole numbers such as "320,200"` })
}

func (v *values) anchor(e *element, name string, fallback Anchor) Anchor {
	return parseValue(v, e, name, fallback, func(text string) (Anchor, bool) {
		x, y, ok := parsePair(text, ",", parseFinite)
		return Anchor{x, y}, ok
	}, func() string { return `two numbers such as "0.5, 1"` })
}

// choice returns the meaning of a value that must be one of a set of words.
func choice[T any](v *values, e *element, name string, fallback T, meanings map[string]T) T {
	return parseValue(v, e, name, fallback, func(text string) (T, bool) {
		meaning, ok := meanings[text]
		return meaning, ok
	}, func() string { return "one of " + strings.Join(slices.Sorted(maps.Keys(meanings)), ", ") })
}

func parsePair[T any](text, separator string, parse func(string) (T, bool)) (x, y T, ok bool) {
	first, second, _ := strings.Cut(text, separator)
	x, okX := parse(strings.TrimSpace(first))
	y, okY := parse(strings.TrimSpace(second))
	return x, y, okX && okY
}

func parseInt(text string) (int, bool) {
	n, err := strconv.ParseInt(text, 10, 32)
	return int(n), err == nil
}

func parseFinite(text string) (float64, bool) {
	f, err := strconv.ParseFloat(text, 64)
	return f, err == nil && !math.IsNaN(f) && !math.IsInf(f, 0)
}
