package assumed

// The names that the manual's fragments take for granted.
var (
	sys           *drawable.System
	screen        drawable.Screen
	id, pauseMenu drawable.ID
	frame         *render.Frame
	renderer      *software.Renderer
	assets        fs.FS
	x, y          float64
	err           error

	art struct{ Hero, Chest, Coin, Key, Shell, Panel, Glow, Harbour drawable.Image }

	e       *engine.Engine
	game    engine.Game
	options engine.Options
	name    []rune

	level *tilemap.Map
	rig   *gameobj.Rig
	views []drawable.View
	spawn func(x, y, speed float64)

	stage      *gameobj.Stage
	hero       *gameobj.Character
	inn        *gameobj.Room
	background image.Image
	walk       gameobj.Loop
	quit       *gameobj.Button
	key        *gameobj.Item

	t         *testing.T
	enterRoom func(*drawable.System) interface{ Leave() }

	pixels     *image.RGBA
	size       image.Point
	glRenderer render.Renderer
	roots      *x509.CertPool
	token      string

	// mine is the package of the reader's own renderer.
	mine struct{ New func() render.Renderer }
)
