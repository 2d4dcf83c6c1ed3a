package drawable

// sharedFlag is a flag that several goroutines may set at once. WebAssembly runs them all
// on one thread, so a plain bool serves, and spares each push the calls of an atomic load.
type sharedFlag struct{ set bool }

// Load reports whether the flag is set.
func (f *sharedFlag) Load() bool { return f.set }

// Store sets or clears the flag.
func (f *sharedFlag) Store(set bool) { f.set = set }
