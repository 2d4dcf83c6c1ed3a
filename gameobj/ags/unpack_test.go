package ags

import "testing"

// These streams are spelled out, so they do not rely on the tests' own packers.

func TestRLECodes(t *testing.T) {
	pix, rest, err := unpackRLE(pack(1, "abcd", -2, "ef", -128, "gh", "rest"), 12, 2)
	equal(t, "error", err, nil)
	equal(t, "pixels", string(pix), "abcdefefefgh")
	equal(t, "rest", string(rest), "rest")
}

func TestLZWCodes(t *testing.T) {
	overlapping, distant := uint16(2<<12|1), uint16(0<<12|7)
	pix := must(unpackLZW(pack(0b10100, "ab", overlapping, "c", distant), 11))(t)
	equal(t, "pixels", string(pix), "abababacaba")
}
