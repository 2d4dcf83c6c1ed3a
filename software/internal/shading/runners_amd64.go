//go:build !purego

package shading

func vectorRunner(instructionSet string) (runner, bool) {
	switch instructionSet {
	case "avx512":
		return runner{runs: 16, lanes: 16, run: avx512Run}, true
	case "avx2":
		return runner{runs: 4, lanes: 8, run: avx2Run}, true
	}
	return runner{}, false
}

//go:noescape
func avx512Run(j *Job)

//go:noescape
func avx2Run(j *Job)
