//go:build !wasm

package drawable

import "sync/atomic"

// sharedFlag is a flag that several goroutines may set at once.
type sharedFlag = atomic.Bool
