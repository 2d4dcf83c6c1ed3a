package site

import "testing"

func TestJoinData(t *testing.T) {
	const (
		before = wasmHeader + "\x01\x02ab"
		after  = "\x00\x01z"
		// The linker pads a section's size to five bytes, and its segments are in no order.
		split = before + "\x0b\x8e\x80\x80\x80\x00" + "\x02" + "\x00\x41\x05\x0b\x01Y" + "\x00\x41\x01\x0b\x02XX" + after
		want  = before + "\x0b\x0c" + "\x01" + "\x00\x41\x00\x0b\x06\x00XX\x00\x00Y" + after
	)
	if got, err := joinData([]byte(split)); err != nil || string(got) != want {
		t.Errorf("got %q and %v, want %q", got, err, want)
	}
	for end := len(before) + 1; end < len(split)-len(after); end++ {
		if _, err := joinData([]byte(split[:end])); err == nil {
			t.Errorf("a module cut off at %d was taken", end)
		}
	}
}
