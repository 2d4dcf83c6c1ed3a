package assumed

var (
	hero  *gameobj.Character
	img   drawable.Image
	spawn func(x, y, speed float64)
)
