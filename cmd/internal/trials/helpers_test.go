package trials

import (
	"image"
	"image/color"
	"image/draw"

	"github.com/multiplane2d/multiplane/render"
)

// check is for calls that no trial expects to fail. Its panic names the line.
func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

// hue returns an opaque colour that differs from its neighbours'.
func hue(n int) color.RGBA { return color.RGBA{uint8(n * 37), uint8(n * 101), uint8(n * 7), 255} }

// cutOut returns an opaque picture with one clear corner.
func cutOut(width, height, n int) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.Draw(img, img.Rect, image.NewUniform(hue(n)), image.Point{}, draw.Src)
	draw.Draw(img, image.Rect(0, 0, width/2, height/2), image.Transparent, image.Point{}, draw.Src)
	img.SetRGBA(width-1, height-1, hue(n+1))
	return img
}

// newSilhouette returns a new shader that paints in the colour of its parameter "ink".
func newSilhouette() *render.Shader {
	const glsl = `uniform vec3 ink; vec4 shade(Fragment f) { return vec4(ink, 1) * f.color.a; }`
	return must(render.NewShader(glsl))
}
