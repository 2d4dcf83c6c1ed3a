//go:build !purego

package wide

// Available reports whether the kernels have their bodies. Go 1.26 can assemble no vector instruction
// of WebAssembly, so the functions only carry them until "multiplane web" puts them in place.
func Available() bool {
	var workspace Workspace
	PlaceSprites(&Job{Workspace: &workspace})
	return workspace != Workspace{} // The kernel fills the pool even if it has no member to place.
}

// PlaceSprites does a job for members of a group, and adds to its counts.
//
//go:noescape
func PlaceSprites(job *Job)

// PlaceParticles does a job for particles. It stops early, at a step of which one is out of the ordinary.
//
//go:noescape
func PlaceParticles(job *Job)
