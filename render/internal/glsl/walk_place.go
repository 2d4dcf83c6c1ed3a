package glsl

import (
	"slices"

	code "github.com/multiplane2d/multiplane/render/shadercode"
)

// address returns where in memory a variable starts.
func (w *walker) address(v *variable) int {
	if v.global {
		return v.offset
	}
	return w.frame + v.offset
}

func (w *walker) wordsOf(v *variable) []word { return w.memory[w.address(v):][:v.words()] }

// view returns e's value, without copying a whole variable to read a part of it.
// The result must not be changed, and holds only until something else is evaluated.
func (w *walker) view(e *expression) []word {
	if e.value != nil {
		return w.evaluate(e)
	}
	switch e.kind {
	case named:
		return w.wordsOf(e.variable)
	case selection:
		return w.view(e.args[0])[e.field.offset:][:e.words()]
	case swizzle:
		return w.pick(w.view(e.args[0]), e.components)
	case indexing:
		index := w.index(e)
		return w.element(e, w.view(e.args[0]), index)
	}
	return w.evaluate(e)
}

func (w *walker) pick(from []word, components []int) []word {
	out := w.take(len(components))
	for i, k := range components {
		out[i] = from[k]
	}
	return out
}

// index returns the index of an indexing, held to its range.
func (w *walker) index(e *expression) word {
	_, count := e.args[0].elements()
	return w.Do(code.ClampInt, w.first(e.args[1]), 0, w.integer(count-1))
}

// element returns the one of all that an indexing asks for.
func (w *walker) element(e *expression, all []word, index word) []word {
	size := e.words()
	if i, known := w.Known(index); known {
		return all[int(i)*size:][:size]
	}
	w.control.visit(e.at, len(all))
	out := w.take(size)
	for k := range out {
		if table := w.constantColumn(all[k:], size); table != nil {
			out[k] = w.Fetch(w.control.(recorder).Table(table), index)
			continue
		}
		out[k] = all[k]
		for i := 1; i*size < len(all); i++ {
			out[k] = w.choose(w.do2(code.Equal, index, w.integer(i)), all[i*size+k], out[k])
		}
	}
	return out
}

// constantColumn returns the bits of every stride'th word, or nil unless they are all known.
func (w *walker) constantColumn(words []word, stride int) (column []uint32) {
	for part := range slices.Chunk(words, stride) {
		bits, known := w.Known(part[0])
		if !known {
			return nil
		}
		column = append(column, bits)
	}
	return column
}

// place is what can be assigned to. With an index that is not known, it is one of several candidates.
type place []candidate

type candidate struct {
	when      word     // it is this one
	addresses []uint32 // in memory, of its words
}

func (w *walker) locate(e *expression) place {
	if e.kind == named {
		w.control.visit(e.at, e.words())
		addresses := w.take(e.words())
		for i := range addresses {
			addresses[i] = uint32(w.address(e.variable) + i)
		}
		return place{{w.Constant(code.True), addresses}}
	}
	whole, size := w.locate(e.args[0]), e.words()
	var index word
	if e.kind == indexing {
		index = w.index(e)
	}
	i, known := w.Known(index)
	if !known {
		return w.candidates(whole, index, size)
	}
	for k := range whole {
		switch c := &whole[k]; e.kind {
		case selection:
			c.addresses = c.addresses[e.field.offset:][:size]
		case swizzle:
			c.addresses = w.pick(c.addresses, e.components)
		case indexing:
			c.addresses = c.addresses[int(i)*size:][:size]
		}
	}
	return whole
}

// candidates returns all the elements of a place, each for when the index is its own.
func (w *walker) candidates(whole place, index word, size int) (parts place) {
	for _, c := range whole {
		for i := 0; i*size < len(c.addresses); i++ {
			parts = append(parts, candidate{w.and(c.when, w.do2(code.Equal, index, w.integer(i))), c.addresses[i*size:][:size]})
		}
	}
	return parts
}

func (w *walker) load(from place) []word {
	out := w.take(len(from[0].addresses))
	for i := range out {
		out[i] = w.memory[from[0].addresses[i]]
		for _, c := range from[1:] {
			out[i] = w.choose(c.when, w.memory[c.addresses[i]], out[i])
		}
	}
	return out
}

func (w *walker) store(to place, value []word) {
	for _, c := range to {
		for i, at := range c.addresses {
			w.memory[at] = w.choose(c.when, value[i], w.memory[at])
		}
	}
}

func (w *walker) assign(e *expression) []word {
	to := w.locate(e.args[0])
	value := w.evaluate(e.args[1])
	if e.operator == "" {
		w.store(to, value)
		return value
	}
	old := w.load(to)
	value = w.binary(e, old, value)
	w.store(to, value)
	if e.kind == postfix {
		return old
	}
	return value
}
