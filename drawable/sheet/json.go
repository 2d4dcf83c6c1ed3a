package sheet

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"reflect"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/multiplane2d/multiplane/render"
)

// jsonOptions are for all the files of one sheet, as they count toward its limits.
func jsonOptions() json.Options {
	return json.JoinOptions(
		json.MatchCaseInsensitiveNames(true),
		jsontext.AllowDuplicateNames(true),
		json.WithUnmarshalers(json.JoinUnmarshalers(
			json.UnmarshalFromFunc(refuseNull),
			atMost[frameJSON](MaxFrames, "frames"),
			atMost[frameName](MaxFrames, "frames in animations"),
			atMost[frameNames](MaxFrames, "animations"),
			atMost[tagJSON](MaxFrames, "tags"),
			atMost[sliceJSON](MaxFrames, "slices"),
			atMost[keyJSON](MaxFrames, "slice keys"),
			atMost[textureJSON](MaxPages, "pages"),
			atMost[fileName](MaxPages*MaxPages, "related files"),
		)),
	)
}

// refuseNull keeps the decoder from reading null as 0. JavaScript writes null for NaN.
func refuseNull(dec *jsontext.Decoder, _ *float64) error {
	if dec.PeekKind() == 'n' {
		return errors.New("want a number, not null")
	}
	return errors.ErrUnsupported // leaves the value to the decoder
}

// atMost stops the decoder when it has met too many of T.
func atMost[T any](limit int, what string) *json.Unmarshalers {
	n := 0
	return json.UnmarshalFromFunc(func(*jsontext.Decoder, *T) error {
		n++
		if n > limit {
			return overLimit("the number of "+what, limit)
		}
		return errors.ErrUnsupported // leaves the value to the decoder
	})
}

// explainJSON rewords a decoder's error, and gives its line.
func explainJSON(text []byte, err error) error {
	line := func(offset int64) int { return 1 + bytes.Count(text[:min(offset, int64(len(text)))], []byte("\n")) }
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return errors.New("the file is empty or cut off")
	}
	if e, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return fmt.Errorf("line %d: not valid JSON: %w", line(e.ByteOffset), e.Err)
	}
	if e, ok := errors.AsType[*json.SemanticError](err); ok {
		cause := e.Err
		if cause == nil {
			cause = fmt.Errorf("want %s", kindOf(e.GoType))
		}
		return fmt.Errorf("line %d: %.200q: %w", line(e.ByteOffset), e.JSONPointer, cause)
	}
	return err
}

func kindOf(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Bool:
		return "true or false"
	case reflect.String:
		return "a string"
	case reflect.Float64:
		return "a number"
	case reflect.Slice:
		return "a list"
	}
	return "an object"
}

// entries is a list, or an object with its order and its repeated keys kept.
type entries[T any] []entry[T]

type entry[T any] struct {
	key   string
	value T
}

func (list *entries[T]) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	open, err := dec.ReadToken()
	kind := open.Kind()
	if err != nil || kind == 'n' {
		return err
	}
	if kind != '{' && kind != '[' {
		return errors.New("want a list or an object")
	}
	for dec.PeekKind() != '}' && dec.PeekKind() != ']' {
		var e entry[T]
		if kind == '{' {
			key, err := dec.ReadToken()
			if err != nil {
				return err
			}
			e.key = key.String()
		}
		if err := json.UnmarshalDecode(dec, &e.value); err != nil {
			return err
		}
		*list = append(*list, e)
	}
	_, err = dec.ReadToken()
	return err
}

// whole is a whole number, which exporters also write as 2.0 and "2". It is small
// enough that adding a few cannot overflow.
type whole int

const largestWhole = 1 << 28

func (w *whole) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	token, err := dec.ReadToken()
	if err != nil {
		return err
	}
	v, err := strconv.ParseFloat(token.String(), 64)
	if err != nil || v != math.Trunc(v) {
		return fmt.Errorf("want a whole number, not %.40q", token.String())
	}
	if math.Abs(v) > largestWhole {
		return fmt.Errorf("%v is %w of %d", v, render.ErrLimit, largestWhole)
	}
	*w = whole(v)
	return nil
}

// present notes that a key has a value, without keeping it.
type present bool

func (p *present) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	*p = dec.PeekKind() != 'n'
	return dec.SkipValue()
}
