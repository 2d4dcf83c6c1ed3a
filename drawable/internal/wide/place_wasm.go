//go:build !purego

package wide

// Available reports whether [Place] has its body. Go 1.26 can assemble no vector instruction
// of WebAssembly, so the function only carries them until "multiplane web" puts them in its place.
func Available() bool {
	var job Job
	Place(&job)
	return job.Ran != 0
}

// Place does a job, and adds to its counts.
//
//go:noescape
func Place(job *Job)
