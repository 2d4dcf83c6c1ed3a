//go:build !js

package wasmbuild

import (
	"bytes"
	"go/version"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
)

func TestSignedNumbers(t *testing.T) {
	for value, want := range map[int64]string{
		0: "\x00", 63: "\x3f", 64: "\xc0\x00", -1: "\x7f", -64: "\x40", -65: "\xbf\x7f", -123456: "\xc0\xbb\x78",
		math.MinInt64: "\x80\x80\x80\x80\x80\x80\x80\x80\x80\x7f", math.MaxInt64: "\xff\xff\xff\xff\xff\xff\xff\xff\xff\x00",
	} {
		if got := appendSigned(nil, value); string(got) != want {
			t.Errorf("%d is written as %q, want %q", value, got, want)
		}
		if got := (&reader{rest: []byte(want)}).signed(); got != value {
			t.Errorf("%q is read as %d, want %d", want, got, value)
		}
	}
}

func TestJoinData(t *testing.T) {
	const (
		before = wasmHeader + "\x01\x02ab"
		after  = "\x00\x01z"
		// The linker pads a section's size to five bytes, and its segments are in no order.
		split = before + "\x0b\x8e\x80\x80\x80\x00" + "\x02" + "\x00\x41\x05\x0b\x01Y" + "\x00\x41\x01\x0b\x02XX" + after
		want  = before + "\x0b\x0c" + "\x01" + "\x00\x41\x00\x0b\x06\x00XX\x00\x00Y" + after
	)
	if got, err := rewrite([]byte(split)); err != nil || string(got) != want {
		t.Errorf("got %q and %v, want %q", got, err, want)
	}
	for end := len(before) + 1; end < len(split)-len(after); end++ {
		if _, err := rewrite([]byte(split[:end])); err == nil {
			t.Errorf("a module cut off at %d was taken", end)
		}
	}
}

// slowCode counts the jumps that go through a table for want of a direct branch, and the small copies.
func slowCode(t *testing.T, module []byte) (jumps, copies int) {
	sections, err := readSections(module)
	if err != nil {
		t.Fatal(err)
	}
	in := reader{rest: sections[slices.IndexFunc(sections, func(s section) bool { return s.kind == codeSection })].body}
	for range in.count() {
		f, _ := readFunction(in.sized())
		for i := 2; i < len(f.code); i++ {
			if f.code[i-2].value != 0 && f.code[i-1].is(opLocalSet, resumeLocal) && f.code[i].op == opBr {
				jumps++
			}
			if f.code[i].op == opMemoryCopy && f.code[i-1].op == opI32Const && f.code[i-1].value <= largestExpanded {
				copies++
			}
		}
	}
	return jumps, copies
}

// TestRewriting shows that the code is changed. The browser's tests show that it still does the same.
func TestRewriting(t *testing.T) {
	if !Knows(runtime.Version()) {
		t.Skip("the code of this release of Go is left as it is")
	}
	scratch := t.TempDir()
	program, err := Compile(t.Context(), "testdata/tiny", scratch, "build", ".")
	if err != nil {
		t.Fatal(err)
	}
	original, err := os.ReadFile(filepath.Join(scratch, "compiled.wasm"))
	if err != nil {
		t.Fatal(err)
	}
	jumps, copies := slowCode(t, original)
	if jumpsLeft, copiesLeft := slowCode(t, program.Module); copies == 0 || copiesLeft != 0 || 100*jumpsLeft >= jumps {
		t.Errorf("%d of %d jumps and %d of %d small copies are left", jumpsLeft, jumps, copiesLeft, copies)
	}

	later, err := rewrite(bytes.ReplaceAll(original, []byte(version.Lang(runtime.Version())), []byte("go1.99")))
	if err != nil {
		t.Fatal(err)
	}
	if jumpsLeft, _ := slowCode(t, later); jumpsLeft != jumps {
		t.Error("the code of an unknown release was changed")
	}
}
