package wasmbuild

import (
	"encoding/binary"
	"go/version"
	"slices"
)

const (
	wasmHeader = "\x00asm\x01\x00\x00\x00"

	customSection = 0
	importSection = 2
	codeSection   = 10
	dataSection   = 11
)

// Knows reports whether flow.go describes the calling convention of a version of Go. Another may resume
// a goroutine at other places, so its code is left as it is until this package has been checked against it.
func Knows(goVersion string) bool {
	return slices.Contains([]string{"go1.26", "go1.27"}, version.Lang(goVersion))
}

type section struct {
	kind byte
	body []byte
}

// rewrite returns a module of Go's that does the same, but is faster and compresses better.
func rewrite(module []byte) ([]byte, error) {
	sections, err := readSections(module)
	if err != nil {
		return nil, err
	}
	out, imports := []byte(wasmHeader), 0
	for _, s := range sections {
		switch {
		case s.kind == importSection:
			// Go imports only functions, and those take the first indices.
			imports = (&reader{rest: s.body}).count()
		case s.kind == codeSection && Knows(goVersion(sections)):
			s.body, err = rewriteCode(s.body, imports)
		case s.kind == dataSection:
			s.body, err = joinData(s.body)
		}
		if err != nil {
			return nil, err
		}
		out = appendSized(append(out, s.kind), s.body)
	}
	return out, nil
}

func readSections(module []byte) (sections []section, err error) {
	in := reader{rest: module}
	if string(in.bytes(len(wasmHeader))) != wasmHeader {
		in.fail()
	}
	for in.more() {
		sections = append(sections, section{in.byte(), in.sized()})
	}
	return sections, in.err
}

// goVersion returns that of the module's first producer, which is its language.
func goVersion(sections []section) string {
	for _, s := range sections {
		if in := (reader{rest: s.body}); s.kind == customSection && string(in.sized()) == "producers" {
			_, _, _, _ = in.count(), in.sized(), in.count(), in.sized() // fields, "language", languages, "Go"
			return string(in.sized())
		}
	}
	return ""
}

func rewriteCode(section []byte, imports int) ([]byte, error) {
	in := reader{rest: section}
	bodies := make([][]byte, in.count())
	neverReturns := map[int64]bool{}
	for i := range bodies {
		bodies[i] = in.sized()
		f, ok := readFunction(bodies[i])
		neverReturns[int64(imports+i)] = ok && f.neverReturns()
	}

	out := binary.AppendUvarint(nil, uint64(len(bodies)))
	for _, body := range bodies {
		// Reading each function again is quicker than keeping millions of instructions.
		out = appendSized(out, rewriteFunction(body, neverReturns))
	}
	return out, in.err
}

func rewriteFunction(body []byte, neverReturns map[int64]bool) []byte {
	f, ok := readFunction(body)
	if !ok {
		return body
	}
	if carried, ok := f.carriedBody(); ok {
		return carried
	}
	flow, ok := findFlow(f.code, neverReturns)
	if !ok {
		return body
	}
	f.code = expandSmallMoves(flow.structured(), f.addAddressLocal(), f.addAddressLocal())
	return f.bytes()
}

// function is the body of one.
type function struct {
	locals []localGroup
	code   []instruction
}

type localGroup struct {
	count     uint64
	valueType byte
}

// readFunction reports false for one with an instruction that it does not know, such as a vector one.
func readFunction(body []byte) (*function, bool) {
	in, f := reader{rest: body}, &function{}
	for range in.count() {
		f.locals = append(f.locals, localGroup{in.unsigned(), in.byte()})
	}
	f.code = in.instructions()
	return f, in.err == nil
}

// neverReturns reports whether f follows Go's calling convention and can only panic or exit.
func (f *function) neverReturns() bool {
	_, isGo := cutPrefix(f.code, loadStackPointer...)
	return isGo && !slices.ContainsFunc(f.code, func(in instruction) bool { return in.op == opReturn })
}

// addAddressLocal gives a function that follows Go's calling convention another local, and returns its index.
func (f *function) addAddressLocal() int64 {
	const typeI32 = 0x7f
	index := int64(resumeLocal + 1)
	for _, group := range f.locals {
		index += int64(group.count)
	}
	f.locals = append(f.locals, localGroup{1, typeI32})
	return index
}

func (f *function) bytes() []byte {
	out := binary.AppendUvarint(nil, uint64(len(f.locals)))
	for _, group := range f.locals {
		out = append(binary.AppendUvarint(out, group.count), group.valueType)
	}
	for _, in := range f.code {
		out = in.appendTo(out)
	}
	return out
}
