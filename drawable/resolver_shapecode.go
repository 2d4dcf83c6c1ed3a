package drawable

// shapeCode is the only way from a resolver to the code that draws shapes. The system hands
// it out when the first shape is set, so the linker leaves that code, with the path
// rasteriser, out of a program that never calls [System.SetShape]. In a browser that
// shortens the download.
type shapeCode struct {
	sendForm     func(r *resolver, f form, p *placement, slot uint32)
	sendClipPath func(r *resolver, f *pathForm) error
}

func newShapeCode() *shapeCode {
	return &shapeCode{(*resolver).sendForm, (*resolver).sendClipPath}
}

// useShapeCode must be called before the resolver meets a shape.
func (r *resolver) useShapeCode(code *shapeCode) { r.shapes = code }
