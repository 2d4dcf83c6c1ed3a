//go:build !(amd64 || wasm) || purego

package wide

// Available reports whether this processor can run the kernels.
func Available() bool { return false }

const unavailable = "wide: there is no kernel for this processor"

// PlaceSprites must not be called, since it is not available.
func PlaceSprites(*Job) { panic(unavailable) }

// PlaceParticles must not be called either.
func PlaceParticles(*Job) { panic(unavailable) }
