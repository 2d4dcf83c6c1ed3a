package assumed

var (
	level   *tilemap.Map
	walls   *tilemap.Layer
	hero    struct{ X, Y float64 }
	dot     drawable.Image
	bullets gameobj.Emitter
	quit    *gameobj.Button
	views   []drawable.View
)
