package assumed

var (
	background             image.Image
	standing, step1, step2 drawable.Image
	pointer                gameobj.Pointer
)
