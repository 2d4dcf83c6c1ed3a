package tiled

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"strings"

	"golang.org/x/text/encoding/charmap"

	"github.com/multiplane2d/multiplane/drawable/tilemap/internal/assets"
)

// xmlParser builds nodes from the tokens of an XML decoder.
type xmlParser struct {
	text    []byte
	unread  *bytes.Reader // of text
	decoder *xml.Decoder
}

func parseXML(f *file, text []byte) (*node, error) {
	p := &xmlParser{text: text, unread: bytes.NewReader(text)}
	p.decoder = xml.NewDecoder(p.unread)
	p.decoder.CharsetReader = p.recode
	top := &node{file: f}
	for len(top.children) == 0 {
		if _, err := p.next(top, 0); err != nil {
			return nil, p.explain(err)
		}
	}
	return top.children[0], nil
}

func (p *xmlParser) offset() int { return len(p.text) - p.unread.Len() }

func (p *xmlParser) explain(err error) error {
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		if strings.Contains(syntax.Msg, "unexpected EOF") {
			return assets.ErrCutOff
		}
		err = errors.New(syntax.Msg) // Its own count of lines leaves out the cells.
	}
	return assets.Syntax(p.text, int64(p.offset()), err)
}

// recode turns the rest of a file into UTF-8, which is all that Tiled itself writes. It knows only
// the other encodings that scripts declare, since the tables for all would add megabytes to a game.
func (p *xmlParser) recode(label string, rest io.Reader) (_ io.Reader, err error) {
	switch strings.ToLower(label) {
	case "utf8", "utf-16", "utf-16le", "utf-16be": // UTF-16 was turned as it was read.
		return rest, nil
	case "ascii", "us-ascii", "latin1", "latin-1", "iso-8859-1", "cp1252", "windows-1252":
		p.text, err = io.ReadAll(charmap.Windows1252.NewDecoder().Reader(rest))
		p.unread.Reset(p.text)
		return p.unread, err
	}
	return nil, errors.New("save the file as UTF-8")
}

// next reads one token of parent's content, or one whole element. It reports whether parent has ended.
func (p *xmlParser) next(parent *node, depth int) (ended bool, err error) {
	token, err := p.decoder.Token()
	switch token := token.(type) {
	case xml.StartElement:
		return false, p.element(parent, token, depth+1)
	case xml.CharData:
		parent.text = append(parent.text, token...)
	case xml.EndElement:
		return true, nil
	}
	return false, err
}

func (p *xmlParser) element(parent *node, start xml.StartElement, depth int) error {
	if depth > maxDepth {
		return errTooDeep
	}
	n := &node{name: start.Name.Local, file: parent.file}
	for _, a := range start.Attr {
		n.attrs = append(n.attrs, attr{a.Name.Local, a.Value})
	}
	if n.name == "tile" && holdsCells(parent) {
		// A list of numbers takes far less memory than an element for each cell.
		parent.text = append(append(append(parent.text, '0'), n.string("gid")...), ',')
		return p.decoder.Skip()
	}
	parent.children = append(parent.children, n)
	if holdsCells(n) {
		n.text = p.takeCells()
	}
	for {
		if ended, err := p.next(n, depth); ended || err != nil {
			return err
		}
	}
}

func holdsCells(n *node) bool { return n.name == "data" || n.name == "chunk" }

// takeCells takes the text after a start tag from under the decoder, which would spend
// most of a large map's loading time on it. See BenchmarkLoad.
func (p *xmlParser) takeCells() []byte {
	before, rest := p.text[:p.offset()], p.text[p.offset():]
	end := bytes.IndexByte(rest, '<')
	if end < 0 || bytes.HasSuffix(before, []byte("/>")) || bytes.IndexByte(rest[:end], '&') >= 0 {
		return nil
	}
	_, _ = p.unread.Seek(int64(end), io.SeekCurrent) // It stays inside the text.
	return rest[:end:end]
}
