package assumed

var pixels *image.RGBA
