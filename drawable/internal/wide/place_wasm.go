//go:build !purego

package wide

// Available reports whether [Place] has its body. Go 1.26 can assemble no vector instruction
// of WebAssembly, so the function only carries them until "multiplane web" puts them in its place.
func Available() bool {
	var workspace Workspace
	Place(&Job{Workspace: &workspace})
	return workspace != Workspace{} // The kernel fills the pool even if it has no member to place.
}

// Place does a job, and adds to its counts.
//
//go:noescape
func Place(job *Job)
