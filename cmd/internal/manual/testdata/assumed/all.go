package assumed

var (
	sys      *drawable.System
	screen   drawable.Screen
	id       drawable.ID
	img      image.Image
	frame    *render.Frame
	renderer *software.Renderer
	e        *engine.Engine
	game     engine.Game
	options  engine.Options
	stage    *gameobj.Stage
	assets   fs.FS
	x, y     float64
	elapsed  time.Duration
	t        *testing.T
	err      error

	// mine is the package of the reader's own renderer.
	mine struct{ New func() render.Renderer }
)
