package assumed

var (
	hero               *gameobj.Character
	door               *gameobj.Object
	opening            gameobj.Loop
	kitchen            *gameobj.Room
	doorShut, doorOpen drawable.Image
	key                *gameobj.Item
)
