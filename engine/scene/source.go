package scene

import (
	"bytes"
	"fmt"
	"strings"
	"unicode"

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
	line := fmt.Sprintf("%s:%d", s.path, 1+bytes.Count(s.text[:at], []byte("\n")))
	if path.Len() == 0 {
		return line
	}
	return line + ": " + path.String()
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
