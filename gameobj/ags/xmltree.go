package ags

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/multiplane2d/multiplane/render"
	"golang.org/x/net/html/charset"
)

// An element is a node of a parsed XML file. Its methods accept nil, which
// stands for an element that is absent.
type element struct {
	name     string
	line     int
	attrs    []xml.Attr
	text     string
	children []*element
}

// parseXML returns a file's root element, which must be called rootName,
// without the subtrees called any of unwanted. Unlike xml.Unmarshal, a tree
// keeps line numbers for messages, and adds little to the cost of the tokens;
// see BenchmarkOpen.
func parseXML(data []byte, rootName string, unwanted ...string) (*element, error) {
	decoder := newXMLDecoder(data)
	var open []string   // names of the elements not yet closed
	var kept []*element // the leading ones of those, up to the first unwanted
	for {
		token, err := decoder.RawToken()
		switch {
		case errors.Is(err, io.EOF) && len(open) == 0:
			return nil, fmt.Errorf("not an AGS file: no <%s> element", rootName)
		case errors.Is(err, io.EOF):
			return nil, fmt.Errorf("%w inside <%.40s>", errCutOff, open[len(open)-1])
		case err != nil && len(open) == 0:
			return nil, fmt.Errorf("not readable as XML: %w", err)
		case err != nil:
			return nil, err
		}
		line, _ := decoder.InputPos()
		keeping := len(kept) == len(open)
		switch token := token.(type) {
		case xml.StartElement:
			name := token.Name.Local
			if len(open) == 0 && name != rootName {
				return nil, fmt.Errorf("not an AGS file: the root element is <%.40s>, not <%s>", name, rootName)
			}
			if len(open) == maxXMLDepth {
				return nil, fmt.Errorf("line %d: %w of %d nested elements", line, render.ErrLimit, maxXMLDepth)
			}
			open = append(open, name)
			if keeping && !slices.Contains(unwanted, name) {
				e := &element{name: name, line: line, attrs: token.Attr}
				if len(kept) > 0 {
					parent := kept[len(kept)-1]
					parent.children = append(parent.children, e)
				}
				kept = append(kept, e)
			}
		case xml.CharData:
			if keeping && len(kept) > 0 && kept[len(kept)-1].text == "" {
				if kept[len(kept)-1].name != "Text" { // the spaces round a control's text are part of it
					token = bytes.TrimSpace(token)
				}
				kept[len(kept)-1].text = string(token)
			}
		case xml.EndElement:
			if len(open) == 0 || open[len(open)-1] != token.Name.Local {
				return nil, fmt.Errorf("line %d: unexpected </%.40s>", line, token.Name.Local)
			}
			if len(open) == 1 {
				return kept[0], nil
			}
			open = open[:len(open)-1]
			kept = kept[:min(len(kept), len(open))]
		}
	}
}

func newXMLDecoder(data []byte) *xml.Decoder {
	encoding, _, hasBOM := charset.DetermineEncoding(data, "")
	if !hasBOM {
		decoder := xml.NewDecoder(bytes.NewReader(data))
		decoder.CharsetReader = charset.NewReaderLabel
		return decoder
	}
	// A byte-order mark overrides the declaration, which text editors leave
	// as it was when they save in another encoding.
	decoder := xml.NewDecoder(encoding.NewDecoder().Reader(bytes.NewReader(data)))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	return decoder
}

func (e *element) child(name string) *element {
	if e != nil {
		for _, child := range e.children {
			if child.name == name {
				return child
			}
		}
	}
	return nil
}

// items returns the elements called name below e, at any depth of folders.
func (e *element) items(name string) []*element {
	if e == nil {
		return nil
	}
	var found []*element
	for _, child := range e.children {
		if child.name == name {
			found = append(found, child)
		} else {
			found = append(found, child.items(name)...)
		}
	}
	return found
}

// value returns the text of the child or attribute called name, and its line.
// The editor uses both forms, but never for the same name on one element.
func (e *element) value(name string) (text string, line int) {
	if e == nil {
		return "", 0
	}
	if child := e.child(name); child != nil {
		return child.text, child.line
	}
	for _, attr := range e.attrs {
		if attr.Name.Local == name {
			return strings.TrimSpace(attr.Value), e.line
		}
	}
	return "", e.line
}

func (e *element) string(name string) string {
	text, _ := e.value(name)
	return text
}
