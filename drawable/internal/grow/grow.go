// Package grow resizes the slices that the registry keeps from frame to frame.
package grow

import "slices"

// To returns s with at least n elements. The new ones are zero.
func To[T any](s []T, n int) []T {
	old := len(s)
	if n <= old {
		return s
	}
	// Appending a make would be shorter, but it always allocates under the race detector.
	s = slices.Grow(s, n-old)[:n]
	clear(s[old:])
	return s
}

// Doubling is [To] for a slice that may grow very large, and is [Fitted] once it stops. Appending would add only
// a quarter each time, and so copy each element five times.
func Doubling[T any](s []T, n int) []T {
	if n > cap(s) {
		s = append(make([]T, 0, max(n, 2*cap(s))), s...)
	}
	return To(s, n)
}

// Exactly returns s with n elements, of which those that it had keep their values.
func Exactly[T any](s []T, n int) []T { return To(s, n)[:n] }

// Below this many elements, spare room is not worth a copy.
const small = 4096

// Shrunk returns a copy of s if it uses very little of a large array, and otherwise s.
// The margin is wide, so that a list that swells and empties in turn does not allocate.
func Shrunk[T any](s []T) []T {
	if cap(s) > small && cap(s) > 16*len(s) {
		return append(make([]T, 0, len(s)), s...)
	}
	return s
}

// Emptied returns s with no elements. It keeps the array unless s used very little of it.
func Emptied[T any](s []T) []T { return Shrunk(s)[:0] }

// Fitted returns s without most of the spare room that appending leaves in a large slice.
func Fitted[T any](s []T) []T {
	if cap(s) > small && cap(s)-len(s) > len(s)/32 {
		return append(make([]T, 0, len(s)+len(s)/64), s...)
	}
	return s
}
