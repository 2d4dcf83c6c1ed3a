//go:build mips || mips64 || ppc64 || s390x

package render

// Failing to compile is better than drawing with the channels reversed.
const _ uint8 = "Multiplane needs a little-endian processor"
