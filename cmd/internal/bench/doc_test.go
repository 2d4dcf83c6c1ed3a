// Package bench times the workloads with go test, and checks that their steady
// frames allocate nothing. An operation is one frame, from the first push to
// finished pixels:
//
//	go test ./cmd/internal/bench -run '^$' -bench 'Workloads/bunnies'
//
// cmd/peerbench sets the same scenes beside other libraries.
package bench
