//go:build !(amd64 || wasm) || purego

package wide

// Available reports whether this processor can run [Place].
func Available() bool { return false }

// Place must not be called, since it is not available.
func Place(*Job) { panic("wide: there is no kernel for this processor") }
