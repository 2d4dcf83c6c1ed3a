//go:build !purego

package wide

import "golang.org/x/sys/cpu"

// Available reports whether this processor can run the kernels.
func Available() bool {
	x := &cpu.X86
	return x.HasAVX512F && x.HasAVX512BW && x.HasAVX512CD && x.HasAVX512DQ && x.HasAVX512VL && x.HasPOPCNT
}

// PlaceSprites does a job for members of a group, and adds to its counts.
//
//go:noescape
func PlaceSprites(job *Job)

// PlaceParticles does a job for particles. It stops early, at a step of which one is out of the ordinary.
//
//go:noescape
func PlaceParticles(job *Job)
