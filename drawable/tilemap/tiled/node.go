package tiled

import (
	"bytes"
	"errors"
	"fmt"
	"image/color"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/multiplane2d/multiplane/drawable/tilemap/internal/assets"
	"github.com/multiplane2d/multiplane/render"
)

// node is an element of a TMX file. JSON files are turned into the same elements, so that
// their meaning is worked out only once.
type node struct {
	name     string
	attrs    []attr
	children []*node
	text     []byte
	file     *file
}

type attr struct{ name, value string }

// file is one of a map's files. It keeps the first value that could not be read, so that
// the code that reads attributes need not check each one.
type file struct {
	name string
	err  error
}

// maxDepth is how deeply elements may be nested.
const maxDepth = 200

var (
	errForeign = errors.New("not a file of Tiled")
	errTooDeep = fmt.Errorf("its nesting is %w of %d levels", render.ErrLimit, maxDepth)
)

// parse reads either form of a file whose root should be the given element.
func parse(name string, text []byte, root string) (*node, error) {
	var n *node
	var err error
	switch start := bytes.TrimSpace(text); {
	case len(start) == 0:
		return nil, errors.New("the file is empty")
	case start[0] == '<':
		n, err = parseXML(&file{name: name}, start)
	case start[0] == '{':
		n, err = parseJSON(&file{name: name}, start, root)
	default:
		return nil, fmt.Errorf("%w: it is neither XML nor JSON", errForeign)
	}
	if err == nil && n.name != root {
		return nil, fmt.Errorf("not a %s of Tiled: it holds a %.40q", root, n.name)
	}
	return n, err
}

// child returns the first of that name, or nil. A nil node has no children and no attributes.
func (n *node) child(name string) *node {
	if n == nil {
		return nil
	}
	if i := slices.IndexFunc(n.children, func(c *node) bool { return c.name == name }); i >= 0 {
		return n.children[i]
	}
	return nil
}

func (n *node) all(name string) (found []*node) {
	if n == nil {
		return nil
	}
	for _, c := range n.children {
		if c.name == name {
			found = append(found, c)
		}
	}
	return found
}

func (n *node) add(name string, attrs ...attr) *node {
	c := &node{name: name, attrs: attrs, file: n.file}
	n.children = append(n.children, c)
	return c
}

func (n *node) lookup(name string) (value string, ok bool) {
	if n == nil {
		return "", false
	}
	for _, a := range n.attrs {
		if a.name == name {
			return a.value, true
		}
	}
	return "", false
}

func (n *node) has(name string) bool {
	_, ok := n.lookup(name)
	return ok
}

func (n *node) string(name string) string {
	value, _ := n.lookup(name)
	return value
}

func (n *node) fail(name, want string) {
	if n.file.err == nil {
		n.file.err = fmt.Errorf("the %s of a %s is %.40q, not %s", name, n.name, n.string(name), want)
	}
}

// largestNumber keeps sums and products of a file's numbers exact.
const largestNumber = 1 << 32

func (n *node) numberOr(name string, usual float64) float64 {
	value := strings.TrimSpace(n.string(name))
	if value == "" {
		return usual
	}
	x, err := strconv.ParseFloat(value, 64)
	if err != nil || !(math.Abs(x) <= largestNumber) {
		n.fail(name, "a number within 2^32 of 0")
		return usual
	}
	return x
}

func (n *node) number(name string) float64 { return n.numberOr(name, 0) }

func (n *node) whole(name string, least, most int) int {
	x := n.numberOr(name, float64(max(least, 0)))
	if x != math.Trunc(x) || x < float64(least) || x > float64(most) {
		n.fail(name, fmt.Sprintf("a whole number from %d to %d", least, most))
		return max(least, 0)
	}
	return int(x)
}

func (n *node) flagOr(name string, usual bool) bool {
	value := n.string(name)
	if value == "" {
		return usual
	}
	on, err := strconv.ParseBool(value)
	if err != nil {
		n.fail(name, "true or false")
	}
	return on
}

func (n *node) flag(name string) bool { return n.flagOr(name, false) }

func (n *node) colorOr(name string, usual color.NRGBA) color.NRGBA {
	value := n.string(name)
	if value == "" {
		return usual
	}
	c, err := assets.ParseColor(value)
	if err != nil {
		n.fail(name, "a colour")
	}
	return c
}

// choice returns the index of an attribute's value among words. The first is the default.
func (n *node) choice(name string, words ...string) int {
	value := n.string(name)
	i := slices.Index(words, value)
	if i < 0 && value != "" {
		n.fail(name, "one of those supported: "+strings.Join(words, ", "))
	}
	return max(i, 0)
}

// class returns what Tiled 1.9 calls the class, and other versions the type.
func (n *node) class() string {
	if class := n.string("class"); class != "" {
		return class
	}
	return n.string("type")
}
