//go:build !purego

package shading

func vectorRunner(instructionSet string) (runner, bool) {
	return runner{runs: 2, lanes: 4, run: neonRun}, instructionSet == "neon"
}

//go:noescape
func neonRun(j *Job)
