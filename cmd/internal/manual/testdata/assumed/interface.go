package assumed

type Game struct {
	stage  *gameobj.Stage
	status *gameobj.Label
	quit   *gameobj.Button
	hero   *gameobj.Character
}

var (
	hero       *gameobj.Character
	kitchen    *gameobj.Room
	in         *engine.Input
	frame, key drawable.Image
)
