package scene

import (
	"iter"

	"golang.org/x/text/unicode/norm"

	"github.com/multiplane2d/multiplane/drawable"
)

// name is a name's number, so that playing a frame looks nothing up. 0 is none.
type name uint32

// names numbers the names of one kind of thing, such as drawables or images.
type names struct {
	numbers map[string]name
	texts   []string
}

func newNames() names { return names{map[string]name{}, []string{""}} }

func (n *names) quoted(number name) string { return quoted(n.texts[number]) }

// reference is a name where the file uses it.
type reference struct {
	name name
	at   position
}

// intern takes "é" for the same letter whether it is written as one code point or two,
// since nobody who reads the file can tell.
func (n *names) intern(text []byte) name {
	number, ok := n.numbers[string(text)]
	if ok {
		return number
	}
	composed := norm.NFC.String(string(text))
	number, ok = n.numbers[composed]
	if !ok {
		number = name(len(n.texts))
		n.texts, n.numbers[composed] = append(n.texts, composed), number
	}
	return number
}

func (r *reader) reference(among *names) reference {
	r.expect('"', "a name")
	text := r.text()
	if len(text) == 0 {
		r.fail("a name cannot be empty")
	}
	return reference{among.intern(text), r.at()}
}

// definitions reads an object whose keys are names. The loop's body reads each value.
func (r *reader) definitions(among *names) iter.Seq[reference] {
	return func(yield func(reference) bool) {
		r.beginObject()
		given := map[name]bool{}
		for key := range r.keys {
			if len(key) == 0 {
				r.fail("a name cannot be empty")
			}
			named := reference{among.intern(key), r.at()}
			if given[named.name] {
				r.check(errTwice)
			}
			given[named.name] = true
			if !yield(named) {
				return
			}
		}
	}
}

func (r *reader) referenceOrNull(among *names) reference {
	if r.null() {
		return reference{at: r.at()}
	}
	return r.reference(among)
}

func (r *reader) references(among *names) []reference {
	list := []reference{}
	for range r.elements {
		list = append(list, r.reference(among))
	}
	return list
}

func flipWords() []string {
	return []string{0: "none", drawable.FlipX: "x", drawable.FlipY: "y", drawable.FlipXY: "xy"}
}

func filterWords() []string {
	return []string{drawable.Nearest: "nearest", drawable.Linear: "linear", drawable.Crisp: "crisp"}
}
