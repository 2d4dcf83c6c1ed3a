package assumed

var (
	player drawable.ID
	name   []rune
)
