package assumed

var (
	g struct {
		sys *drawable.System
		pad sketch.Pad
	}
	hero, guard struct {
		X, Y, Hearing float64
		State         string
	}
)
