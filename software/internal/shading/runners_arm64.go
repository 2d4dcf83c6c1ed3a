//go:build !purego

package shading

func vectorRunner(instructionSet string) (runner, bool) {
	return runner{2, neonRun}, instructionSet == "neon"
}

//go:noescape
func neonRun(j *Job)
