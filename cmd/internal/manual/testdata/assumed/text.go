package assumed

var (
	line           *text.Text
	player         struct{ Name string }
	bold, japanese *text.Font
	coin           drawable.Image
)
