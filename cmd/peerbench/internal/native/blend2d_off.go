//go:build cgo && !blend2d

package native

// Blend2D returns no modes without the build tag blend2d.
func Blend2D(int) []Mode { return nil }
