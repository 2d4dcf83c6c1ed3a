package tiled

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/multiplane2d/multiplane/drawable/tilemap/internal/assets"
)

// jsonParser builds the nodes that the same file would have as TMX.
type jsonParser struct {
	decoder *jsontext.Decoder
	// The decoder's offsets count in text, from which the lists of cells were taken.
	text  []byte
	cells map[int64][]byte // by the offset of the empty list that each left behind
}

func parseJSON(f *file, text []byte, root string) (*node, error) {
	p := &jsonParser{}
	p.takeCells(text)
	p.decoder = jsontext.NewDecoder(bytes.NewBuffer(p.text), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	n := &node{name: root, file: f}
	if err := p.object(n, 1); err != nil {
		offset := p.decoder.InputOffset()
		if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
			err, offset = syntax.Err, syntax.ByteOffset
		}
		return nil, assets.Syntax(p.text, offset, err)
	}
	n.name = cmp.Or(n.take("type"), root)
	if root == "map" && n.name == root && !n.has("tilewidth") {
		return nil, fmt.Errorf(`%w: it has no "tilewidth"`, errForeign)
	}
	return n, nil
}

// takeCells sets aside each flat list named "data", on whose numbers the decoder would spend
// most of a large map's loading time. Its line breaks stay, for the sake of messages.
func (p *jsonParser) takeCells(text []byte) {
	const key, space = `"data"`, " \t\r\n"
	p.cells = map[int64][]byte{}
	for {
		before, after, found := bytes.Cut(text, []byte(key))
		p.text = append(p.text, before...)
		if !found {
			return
		}
		p.text, text = append(p.text, key...), after
		value, isKey := bytes.CutPrefix(bytes.TrimLeft(after, space), []byte(":"))
		list, isList := bytes.CutPrefix(bytes.TrimLeft(value, space), []byte("["))
		if !isKey || !isList {
			continue
		}
		if first := bytes.TrimLeft(list, space); len(first) == 0 || first[0] < '0' || first[0] > '9' {
			continue
		}
		cells, rest, closed := bytes.Cut(list, []byte("]"))
		if !closed {
			p.text = append(p.text, ":["...)
			return
		}
		p.text = append(p.text, ":["...)
		p.cells[int64(len(p.text))] = cells
		p.text = append(p.text, bytes.Repeat([]byte("\n"), bytes.Count(after[:len(after)-len(rest)], []byte("\n")))...)
		p.text, text = append(p.text, ']'), rest
	}
}

// take removes an attribute and returns its value.
func (n *node) take(name string) string {
	value := n.string(name)
	n.attrs = slices.DeleteFunc(n.attrs, func(a attr) bool { return a.name == name })
	return value
}

// each calls visit for each member of the next object, or with no name for each element of
// the next array. Visit must read the value.
func (p *jsonParser) each(depth int, visit func(name string) error) error {
	if depth > maxDepth {
		return errTooDeep
	}
	open, err := p.decoder.ReadToken()
	if err != nil {
		return err
	}
	kind := open.Kind()
	if kind != '{' && kind != '[' {
		return fmt.Errorf("%.40s should be an object or a list", open)
	}
	for p.decoder.PeekKind() != '}' && p.decoder.PeekKind() != ']' {
		var name string
		if kind == '{' {
			token, err := p.decoder.ReadToken()
			if err != nil {
				return err
			}
			name = token.String()
		}
		if err := visit(name); err != nil {
			return err
		}
	}
	_, err = p.decoder.ReadToken()
	return err
}

func (p *jsonParser) object(n *node, depth int) error {
	if err := p.each(depth, func(name string) error { return p.member(n, name, depth+1) }); err != nil {
		return err
	}
	n.rearrange()
	return nil
}

func (p *jsonParser) member(n *node, name string, depth int) error {
	kind := p.decoder.PeekKind()
	switch {
	case name == "value" && (n.name == "property" || n.name == "item"):
		return p.value(n, depth)
	case kind != '{' && kind != '[':
		token, err := p.decoder.ReadToken()
		if err == nil && kind != 'n' {
			n.attrs = append(n.attrs, attr{name, token.String()})
		}
		return err
	case name == "data":
		start, _ := p.decoder.ReadToken() // It was peeked at.
		n.text = p.cells[p.decoder.InputOffset()]
		if end, err := p.decoder.ReadToken(); err != nil || start.Kind() != '[' || end.Kind() != ']' {
			return cmp.Or(err, errors.New(`"data" is not a list of tile numbers`))
		}
		return nil
	case name == "properties" && kind == '{':
		return p.members(n, depth)
	case name == "tileproperties":
		return p.each(depth, func(id string) error { return p.members(n.add("tile", attr{"id", id}), depth+1) })
	case name == "tiles" && kind == '{':
		return p.each(depth, func(id string) error { return p.object(n.add("tile", attr{"id", id}), depth+1) })
	}
	switch name {
	case "tileoffset", "objectgroup", "text", "object", "tileset":
		return p.object(n.add(name), depth)
	case "layers", "tilesets", "tiles", "objects", "chunks":
		return p.list(n, name[:len(name)-1], depth)
	case "properties":
		return p.list(n.add(name), "property", depth)
	case "animation":
		return p.list(n.add(name), "frame", depth)
	case "polygon", "polyline":
		return p.list(n.add(name), "point", depth)
	}
	return p.decoder.SkipValue() // It is for the editor, as terrains are.
}

func (p *jsonParser) list(parent *node, element string, depth int) error {
	return p.each(depth, func(string) error { return p.object(parent.add(element), depth+1) })
}

// members reads properties that are a plain object, as those of a class are, and all were before Tiled 1.2.
func (p *jsonParser) members(owner *node, depth int) error {
	properties := owner.add("properties")
	return p.each(depth, func(name string) error { return p.value(properties.add("property", attr{"name", name}), depth+1) })
}

// value reads that of a property. The type that it adds counts only if the file states none.
func (p *jsonParser) value(property *node, depth int) error {
	switch p.decoder.PeekKind() {
	case '{':
		property.attrs = append(property.attrs, attr{"jsontype", "class"})
		return p.members(property, depth)
	case '[':
		property.attrs = append(property.attrs, attr{"jsontype", "list"})
		return p.list(property, "item", depth)
	case '0':
		property.attrs = append(property.attrs, attr{"jsontype", "float"})
	case 't', 'f':
		property.attrs = append(property.attrs, attr{"jsontype", "bool"})
	}
	token, err := p.decoder.ReadToken()
	if err == nil && token.Kind() != 'n' {
		property.attrs = append(property.attrs, attr{"value", token.String()})
	}
	return err
}

// rearrange turns those members of a JSON object into elements that are elements in TMX.
func (n *node) rearrange() {
	if n.has("image") {
		n.add("image", attr{"source", n.take("image")}, attr{"trans", n.take("transparentcolor")})
	}
	switch n.name {
	case "text":
		n.text = []byte(n.take("text"))
	case "object":
		for _, shape := range [...]string{"ellipse", "capsule", "point"} {
			if n.flag(shape) {
				n.add(shape)
			}
		}
	case "chunk":
		n.takeEncodedCells()
	case "layer":
		n.name = cmp.Or(n.take("type"), "tilelayer")
		if n.name != "tilelayer" {
			return
		}
		n.name = "layer"
		n.takeEncodedCells()
		chunks := n.all("chunk")
		data := n.add("data", attr{"encoding", n.take("encoding")}, attr{"compression", n.take("compression")})
		data.text, data.children = n.text, chunks
	}
}

func (n *node) takeEncodedCells() {
	if n.has("data") {
		n.text = []byte(n.take("data"))
	}
}
