package scene

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
)

// source is a scene file's text, in UTF-8.
type source struct {
	path string
	text []byte
}

// position is the offset just past a token. Its line and JSON path are worked out
// only for a message, by reading the text again.
type position uint32

// decoder reads the text in place, as jsontext does with a bytes.Buffer.
func (s *source) decoder(options ...jsontext.Options) *jsontext.Decoder {
	return jsontext.NewDecoder(bytes.NewBuffer(s.text), options...)
}

func (s *source) errorAt(at position, err error) error {
	return fmt.Errorf("%s: %w", s.where(at), err)
}

var errTwice = errors.New("this key is given twice")

// syntaxError gives a column in place of a JSON path, which broken text does not have.
func (s *source) syntaxError(e *jsontext.SyntacticError) error {
	at, cause := position(e.ByteOffset), e.Err
	if errors.Is(cause, jsontext.ErrDuplicateName) {
		return s.errorAt(at+1, errTwice)
	}
	if rest, comma := bytes.CutPrefix(s.text[at:], []byte(",")); comma && bytes.IndexAny(bytes.TrimSpace(rest), "]}") == 0 {
		cause = errors.New("a comma stands before a closing bracket")
	}
	column := 1 + utf8.RuneCount(s.text[bytes.LastIndexByte(s.text[:at], '\n')+1:at])
	return fmt.Errorf("%s:%d: not valid JSON: %w", s.line(at), column, cause)
}

func (s *source) line(at position) string {
	return fmt.Sprintf("%s:%d", s.path, 1+bytes.Count(s.text[:at], []byte("\n")))
}

// lineCounter finds the lines of positions that never go back.
type lineCounter struct {
	at     position
	breaks uint32 // before at
}

func (c *lineCounter) advance(text []byte, to position) (line uint32) {
	c.at, c.breaks = to, c.breaks+uint32(bytes.Count(text[c.at:to], []byte("\n")))
	return c.breaks + 1
}

// where returns, for example, "room.json:14: drawables[3].opacity".
func (s *source) where(at position) string {
	dec := s.decoder(jsontext.AllowDuplicateNames(true))
	for dec.InputOffset() < int64(at) {
		if _, err := dec.ReadToken(); err != nil {
			break
		}
	}
	var path strings.Builder
	depth := 0
	for token := range dec.StackPointer().Tokens() {
		depth++
		switch kind, _ := dec.StackIndex(depth); {
		case kind == '[':
			fmt.Fprintf(&path, "[%s]", token)
		case !isWord(token):
			fmt.Fprintf(&path, "[%s]", quoted(token))
		case depth == 1:
			path.WriteString(token)
		default:
			path.WriteString("." + token)
		}
	}
	if path.Len() == 0 {
		return s.line(at)
	}
	return s.line(at) + ": " + path.String()
}

// longestQuote keeps a message readable, whatever the file holds.
const longestQuote = 200

func isWord(s string) bool {
	other := func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return s != "" && len(s) <= longestQuote && !strings.ContainsFunc(s, other)
}

// quoted makes the file's own text fit for a one-line message.
func quoted[T string | []byte](text T) string {
	if len(text) > longestQuote {
		return fmt.Sprintf("%q...", text[:longestQuote])
	}
	return fmt.Sprintf("%q", text)
}
