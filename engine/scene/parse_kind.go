package scene

import "slices"

// kindedObject is an object whose "kind" says which other fields it has. Since that may come
// last, the fields of every kind are read, and checked afterward.
type kindedObject struct {
	at        position
	noun      string // such as "a shape"
	kind      string
	keys      []string
	positions []position // of the keys
}

// kindedObject reads an object of one of the kinds. It calls field to read each other value.
func (r *reader) kindedObject(noun string, kinds []string, field func(key []byte)) kindedObject {
	o := kindedObject{at: r.beginObject(), noun: noun}
	for key := range r.keys {
		if string(key) == "kind" {
			o.kind = kinds[r.choice(kinds...)]
			continue
		}
		o.keys, o.positions = append(o.keys, string(key)), append(o.positions, r.at())
		field(key)
	}
	r.require(o.at, o.kind != "", noun, "kind")
	return o
}

// checkFields fails unless o has all the fields that its kind needs, and no others than it may have.
func (r *reader) checkFields(o kindedObject, needs, mayHave []string) {
	for i, key := range o.keys {
		if !slices.Contains(needs, key) && !slices.Contains(mayHave, key) {
			r.failAt(o.positions[i], "%s of kind %s has no field %q", o.noun, o.kind, key)
		}
	}
	for _, key := range needs {
		if !slices.Contains(o.keys, key) {
			r.failAt(o.at, "%s of kind %s needs %q", o.noun, o.kind, key)
		}
	}
}
