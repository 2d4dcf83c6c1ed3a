package assumed

var a, b, glRenderer render.Renderer
