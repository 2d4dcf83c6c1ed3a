package text

import (
	"encoding/binary"
	"slices"

	"github.com/go-text/typesetting/font"
	ps "github.com/go-text/typesetting/font/cff/interpreter"
)

// accents finds the letters of an OTF font that are built from a base and an accent,
// by what the CFF format calls seac. The font library draws those as blanks, and keeps
// to itself the parts of the table that are needed to follow them.
//
// A damaged table makes these functions panic, which their callers recover from.
type accents struct {
	programs, localRoutines, globalRoutines [][]byte
	names                                   []uint16 // the string id of each glyph
}

// These are keys of a CFF dictionary. Those of two bytes have escapedKey added.
const (
	escapedKey  = 12 << 8
	charsetKey  = 15
	programsKey = 17
	privateKey  = 18
	routinesKey = 19
	cidKey      = escapedKey + 30
)

// readAccents returns nil for a font whose glyphs have no names, and so no accents.
func readAccents(table []byte) *accents {
	const headerBytes = 4
	_, rest := readIndex(table[headerBytes:]) // the font's name
	dictionaries, rest := readIndex(rest)
	_, rest = readIndex(rest) // strings
	top := readDictionary(dictionaries[0], ps.TopDict)
	if top[cidKey] != nil {
		return nil
	}
	a := &accents{}
	a.globalRoutines, _ = readIndex(rest)
	a.programs, _ = readIndex(table[top[programsKey][0]:])
	if place := top[privateKey]; len(place) == 2 && place[0] > 0 {
		length, start := place[0], table[place[1]:]
		if at := readDictionary(start[:length], ps.PrivateDict)[routinesKey]; len(at) > 0 && at[0] > 0 {
			a.localRoutines, _ = readIndex(start[at[0]:])
		}
	}
	// The offsets up to 2 stand for built-in lists. In the first, glyph n has string n.
	if at := top[charsetKey]; len(at) > 0 && at[0] > 2 {
		a.names = readCharset(table[at[0]:], len(a.programs))
	} else {
		a.names = readCharset([]byte{2, 0, 1, 255, 255}, len(a.programs))
	}
	return a
}

// readIndex reads a list of byte strings.
func readIndex(data []byte) (items [][]byte, rest []byte) {
	count := int(binary.BigEndian.Uint16(data))
	if count == 0 {
		return nil, data[2:]
	}
	width, offsets := int(data[2]), data[3:]
	contents := offsets[(count+1)*width:]
	offset := func(i int) (n int) {
		for _, b := range offsets[i*width:][:width] {
			n = n<<8 | int(b)
		}
		return n - 1
	}
	for i := range count {
		items = append(items, contents[offset(i):offset(i+1)])
	}
	return items, contents[offset(count):]
}

// readCharset reads single ids in format 0, and ranges with counts of 1 or 2 bytes in the others.
func readCharset(data []byte, glyphs int) []uint16 {
	countBytes, names := int(data[0]), []uint16{0}
	for data = data[1:]; len(names) < glyphs; data = data[2+countBytes:] {
		more := 0
		for _, b := range data[2:][:countBytes] {
			more = more<<8 | int(b)
		}
		for i := 0; i <= more && len(names) < glyphs; i++ {
			names = append(names, binary.BigEndian.Uint16(data)+uint16(i))
		}
	}
	return names
}

// dictionary collects the numbers under each key, as the library's interpreter meets them.
type dictionary struct {
	context ps.Context
	values  map[int][]int
}

func readDictionary(data []byte, context ps.Context) map[int][]int {
	d := dictionary{context, map[int][]int{}}
	_ = new(ps.Machine).Run(data, nil, nil, d) // The library has read the same bytes without error.
	return d.values
}

func (d dictionary) Context() ps.Context { return d.context }

func (d dictionary) Apply(m *ps.Machine, op ps.Operator) error {
	key := int(op.Operator)
	if op.IsEscaped {
		key += escapedKey
	}
	for _, v := range m.ArgStack.Vals[:m.ArgStack.Top] {
		d.values[key] = append(d.values[key], int(v))
	}
	m.ArgStack.Clear()
	return nil
}

// component is a glyph and its offset in font units.
type component struct {
	id   font.GID
	x, y float32
}

// components returns the base and the accent of a glyph, or nil if it is not built so.
func (a *accents) components(id font.GID) []component {
	if a == nil || int(id) >= len(a.programs) {
		return nil
	}
	var end programEnd
	if err := new(ps.Machine).Run(a.programs[id], a.localRoutines, a.globalRoutines, &end); err != nil || len(end.arguments) < 4 {
		return nil
	}
	// The glyph's width may come before the four arguments.
	arguments := end.arguments[len(end.arguments)-4:]
	base, accent := a.standardGlyph(byte(arguments[2])), a.standardGlyph(byte(arguments[3]))
	if base <= 0 || accent <= 0 {
		return nil
	}
	return []component{{id: font.GID(base)}, {font.GID(accent), float32(arguments[0]), float32(arguments[1])}}
}

// standardGlyph finds the glyph for a code of Adobe's Standard Encoding, whose codes
// have the string ids from 1 in order. It returns -1 if there is none.
func (a *accents) standardGlyph(code byte) int {
	name := 1
	for _, codes := range [...][2]byte{
		{32, 126}, {161, 175}, {177, 180}, {182, 189}, {191, 191}, {193, 200}, {202, 203},
		{205, 208}, {225, 225}, {227, 227}, {232, 235}, {241, 241}, {245, 245}, {248, 251},
	} {
		if code >= codes[0] && code <= codes[1] {
			return slices.Index(a.names, uint16(name+int(code-codes[0])))
		}
		name += int(codes[1]-codes[0]) + 1
	}
	return -1
}

// programEnd follows a glyph's program, and keeps what is on the stack when it ends.
type programEnd struct {
	hints     ps.CharstringReader
	arguments []float64
}

func (*programEnd) Context() ps.Context { return ps.Type2Charstring }

func (p *programEnd) Apply(m *ps.Machine, op ps.Operator) error {
	const (
		hstem, vstem, hstemhm, vstemhm, hintmask, cntrmask = 1, 3, 18, 23, 19, 20
		callsubr, callgsubr, back, endchar                 = 10, 29, 11, 14
	)
	if op.IsEscaped {
		m.ArgStack.Clear()
		return nil
	}
	switch op.Operator {
	case callsubr:
		return ps.LocalSubr(m)
	case callgsubr:
		return ps.GlobalSubr(m)
	case back:
		return m.Return()
	case endchar:
		p.arguments = m.ArgStack.Vals[:m.ArgStack.Top]
		return ps.ErrInterrupt
	case hstem, hstemhm:
		p.hints.Hstem(m)
	case vstem, vstemhm:
		p.hints.Vstem(m)
	case hintmask, cntrmask:
		p.hints.Hintmask(m) // The number of hints decides how many bytes follow.
	}
	m.ArgStack.Clear()
	return nil
}
