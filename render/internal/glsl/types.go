package glsl

import (
	"fmt"
	"slices"
	"strings"
)

// base is what a type is made of.
type base uint8

const (
	void base = iota
	boolean
	signed
	unsigned
	floating
	structured
)

// dataType is a GLSL type. Equal types compare equal. A value is a list of words: a
// matrix column by column, and an array or a struct part by part.
type dataType struct {
	base base
	// A scalar has one row and one column, and a vector one column.
	rows, columns uint8
	structure     *structure
	// length is 0 unless it is an array.
	length int
}

// unsized is the length of an array that takes it from its value.
const unsized = -1

type structure struct {
	name, identifier string
	fields           []field
	words            int
	depth            int // of the structs within it
	hasImage         bool
	// isImage marks Image, whose last word is no field, but the number of its memory.
	isImage bool
}

type field struct {
	name, identifier string
	dataType
	offset int
}

func scalar(b base) dataType        { return vector(b, 1) }
func vector(b base, n int) dataType { return dataType{base: b, rows: uint8(n), columns: 1} }

func matrix(columns, rows int) dataType {
	return dataType{base: floating, rows: uint8(rows), columns: uint8(columns)}
}

func (s *structure) dataType() dataType { return dataType{base: structured, structure: s} }

func (s *structure) add(name, identifier string, t dataType) {
	s.fields = append(s.fields, field{name, identifier, t, s.words})
	s.words += t.words()
	if t.base == structured {
		s.hasImage = s.hasImage || t.structure.hasImage
		s.depth = max(s.depth, t.structure.depth+1)
	}
}

func (s *structure) field(name string) *field {
	if i := slices.IndexFunc(s.fields, func(f field) bool { return f.name == name }); i >= 0 {
		return &s.fields[i]
	}
	return nil
}

// builtInStructs returns Image and Fragment.
func builtInStructs() (image, fragment dataType) {
	i := &structure{name: "Image", identifier: "Image", hasImage: true, isImage: true}
	i.add("size", "size", vector(signed, 2))
	i.words++
	f := &structure{name: "Fragment", identifier: "Fragment"}
	for _, member := range []field{
		{name: "color", dataType: vector(floating, 4)},
		{name: "uv", dataType: vector(floating, 2)},
		{name: "position", dataType: vector(floating, 2)},
		{name: "source", dataType: i.dataType()},
		{name: "scale", dataType: scalar(floating)},
	} {
		f.add(member.name, member.name, member.dataType)
	}
	return i.dataType(), f.dataType()
}

// isBasic reports whether t is a scalar, a vector or a matrix.
func (t dataType) isBasic() bool   { return t.length == 0 && t.rows > 0 }
func (t dataType) isScalar() bool  { return t.isBasic() && t.rows == 1 }
func (t dataType) isVector() bool  { return t.isBasic() && t.rows > 1 && t.columns == 1 }
func (t dataType) isMatrix() bool  { return t.isBasic() && t.columns > 1 }
func (t dataType) isNumeric() bool { return t.isBasic() && t.base != boolean }
func (t dataType) isInteger() bool { return t.isBasic() && (t.base == signed || t.base == unsigned) }
func (t dataType) isStruct() bool  { return t.length == 0 && t.base == structured }
func (t dataType) hasImage() bool  { return t.base == structured && t.structure.hasImage }

func (t dataType) with(b base) dataType {
	t.base = b
	return t
}

// convertsTo reports whether a t may stand where a wanted is needed.
func (t dataType) convertsTo(wanted dataType) bool {
	return t == wanted || t.isInteger() && t.with(floating) == wanted
}

func (t dataType) words() int {
	each := int(t.rows) * int(t.columns)
	if t.base == structured {
		each = t.structure.words
	}
	return each * max(t.length, 1)
}

// elements returns what indexing a t gives, and how many there are. There are none if it cannot be indexed.
func (t dataType) elements() (element dataType, count int) {
	switch {
	case t.length != 0:
		element = t
		element.length = 0
		return element, t.length
	case t.isMatrix():
		return vector(floating, int(t.rows)), int(t.columns)
	case t.isVector():
		return scalar(t.base), int(t.rows)
	}
	return t, 0
}

// parts returns the types that the constructor of an array or a struct takes.
func (t dataType) parts() (parts []dataType) {
	if element, count := t.elements(); count > 0 {
		return slices.Repeat([]dataType{element}, count)
	}
	for _, f := range t.structure.fields {
		parts = append(parts, f.dataType)
	}
	return parts
}

// String returns the type as the user writes it.
func (t dataType) String() string {
	if t.base == structured {
		return t.structure.name + t.brackets()
	}
	return t.identifier()
}

// identifier returns the type as it is written for a driver.
func (t dataType) identifier() string {
	var name string
	switch {
	case t.base == structured:
		name = t.structure.identifier
	case t.rows <= 1:
		name = [...]string{"void", "bool", "int", "uint", "float"}[t.base]
	case t.columns == 1:
		name = fmt.Sprintf("%svec%d", [...]string{"", "b", "i", "u", ""}[t.base], t.rows)
	case t.columns == t.rows:
		name = fmt.Sprintf("mat%d", t.rows)
	default:
		name = fmt.Sprintf("mat%dx%d", t.columns, t.rows)
	}
	return name + t.brackets()
}

func (t dataType) brackets() string {
	switch t.length {
	case 0:
		return ""
	case unsized:
		return "[]"
	}
	return fmt.Sprintf("[%d]", t.length)
}

// basicTypes returns the types that keywords name.
func basicTypes() map[string]dataType {
	types := map[string]dataType{"void": {}}
	for rows := 1; rows <= 4; rows++ {
		for b := boolean; b <= floating; b++ {
			types[vector(b, rows).String()] = vector(b, rows)
		}
		for columns := 2; columns <= 4 && rows > 1; columns++ {
			types[matrix(columns, rows).String()] = matrix(columns, rows)
			types[fmt.Sprintf("mat%dx%d", columns, rows)] = matrix(columns, rows)
		}
	}
	return types
}

func listOf(types []dataType) string {
	names := make([]string, len(types))
	for i, t := range types {
		names[i] = t.String()
	}
	return "(" + strings.Join(names, ", ") + ")"
}
