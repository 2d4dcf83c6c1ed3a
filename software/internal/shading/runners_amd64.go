//go:build !purego

package shading

func vectorRunner(instructionSet string) (runner, bool) {
	switch instructionSet {
	case "avx512":
		return runner{8, avx512Run}, true
	case "avx2":
		return runner{4, avx2Run}, true
	}
	return runner{}, false
}

//go:noescape
func avx512Run(j *Job)

//go:noescape
func avx2Run(j *Job)
