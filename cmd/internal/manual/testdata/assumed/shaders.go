package assumed

var (
	hero   drawable.ID
	sunset drawable.Image
)
