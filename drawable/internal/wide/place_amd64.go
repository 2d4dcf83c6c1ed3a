//go:build !purego

package wide

import "golang.org/x/sys/cpu"

// Available reports whether this processor can run [Place].
func Available() bool {
	x := &cpu.X86
	return x.HasAVX512F && x.HasAVX512BW && x.HasAVX512CD && x.HasAVX512DQ && x.HasAVX512VL && x.HasPOPCNT
}

// Place does a job, and adds to its counts.
//
//go:noescape
func Place(job *Job)
