package assumed

var (
	size image.Point
	fbo  uint32
)
