//go:build !purego

package coverage

import "golang.org/x/sys/cpu"

func vectorSets() []*Set {
	var sets []*Set
	if x := &cpu.X86; x.HasAVX2 {
		if x.HasAVX512F && x.HasAVX512BW && x.HasAVX512DQ && x.HasAVX512VL {
			sets = append(sets, avx512())
		}
		sets = append(sets, avx2())
	}
	return sets
}
