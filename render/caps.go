package render

import (
	"fmt"
	"strings"
)

// Caps is a set of capabilities: what a renderer can do, or a frame needs.
type Caps uint64

// Copying sprites with a colour factor and normal blending needs no capability.
const (
	CapTransforms   Caps = 1 << iota // scaled, mirrored and turned quads
	CapLinearFilter                  // linear sampling
	CapColorEffects                  // tint, light and flash
	CapVertexColors                  // colours that vary across a triangle
	CapBlendModes                    // every blend mode
	CapTargets                       // render targets and groups composed on their own
	CapTurnedClips                   // clips that are not upright rectangles
	CapMeshes                        // quads that place a geometry
	CapShaders                       // shaders that the CPU can run too
	CapGLSL                          // with CapShaders: those that use derivatives or gl_FragCoord
	CapCommands                      // the application's own OpenGL code

	// CapsDrawing is the drawing model that needs no OpenGL.
	CapsDrawing = CapGLSL - 1
)

var capNames = [...]string{
	"transforms", "linear-filter", "color-effects", "vertex-colors", "blend-modes", "targets", "turned-clips",
	"meshes", "shaders", "glsl", "commands",
}

// String lists the capabilities by name.
func (c Caps) String() string {
	if c == 0 {
		return "none"
	}
	var names []string
	for i, name := range capNames {
		if c&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	if rest := c >> len(capNames) << len(capNames); rest != 0 {
		names = append(names, fmt.Sprintf("%#x", uint64(rest)))
	}
	return strings.Join(names, ", ")
}
