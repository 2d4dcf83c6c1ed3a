// Package gallery has the shaders by which the compiler is tested and timed: effects as games
// use them, and random programs. It is exported only because its users span the top-level
// folders, and is not part of the supported API.
package gallery

import (
	"embed"
	"errors"
	"image"
	"image/color"
	"io/fs"
	"math"
	"path"
	"regexp"
	"strconv"
	"strings"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
)

//go:embed shaders
var files embed.FS

// Effect is a shader's source. A comment such as "// = 1 0" after a uniform gives its value.
type Effect struct{ Name, Source string }

// Effects returns them all, in the order of their names.
func Effects() (all []Effect) {
	names, _ := fs.Glob(files, "shaders/*.glsl") // They are embedded, so nothing can fail.
	for _, name := range names {
		source, _ := files.ReadFile(name)
		all = append(all, Effect{strings.TrimSuffix(path.Base(name), ".glsl"), string(source)})
	}
	return all
}

// Stage is a picture that fills the screen, drawn through a shader.
type Stage struct {
	System   *drawable.System
	Screen   drawable.Screen
	Shader   *render.Shader
	Material drawable.Material
	Sprite   drawable.ID

	frames int
}

var givenValue = regexp.MustCompile(`(\w+); // =(.*)`)

// NewStage compiles the effect and sets it up. Its Image parameters get a small picture.
func (e Effect) NewStage(width, height int) (*Stage, error) {
	s := &Stage{System: drawable.NewSystem(), Screen: drawable.Screen{Width: width, Height: height}}
	var err error
	s.Shader, err = render.NewShader(e.Source)
	if err != nil {
		return nil, err
	}
	s.Material, err = s.System.AddMaterial(s.Shader)
	if err != nil {
		return nil, err
	}
	large, largeErr := s.System.AddImage(picture(width, height))
	small, smallErr := s.System.AddImage(picture(37, 23))
	s.Sprite = s.System.Acquire()
	err = errors.Join(largeErr, smallErr, s.System.Set(s.Sprite, drawable.Props{Image: large}), s.System.SetMaterial(s.Sprite, s.Material))
	for _, in := range s.Shader.Params() {
		if in.Size == 0 {
			err = errors.Join(err, s.System.SetImageParam(s.Material, in.Name, small))
		}
	}
	for _, given := range givenValue.FindAllStringSubmatch(e.Source, -1) {
		var values []float64
		for text := range strings.FieldsSeq(given[2]) {
			x, parseErr := strconv.ParseFloat(text, 64)
			values, err = append(values, x), errors.Join(err, parseErr)
		}
		err = errors.Join(err, s.System.SetParam(s.Material, given[1], values...))
	}
	return s, err
}

// Next returns a frame in which every pixel must be shaded again.
func (s *Stage) Next() (*render.Frame, error) {
	s.frames++
	s.Screen.Background = color.NRGBA{B: uint8(s.frames % 2), A: 255}
	return s.System.Frame(s.Screen)
}

// PixelsApart counts those that differ by more than 2 in a channel, in pictures of one size.
func PixelsApart(a, b *image.RGBA) (count int) {
	for at := 0; at < len(a.Pix); at += 4 {
		for i := at; i < at+4; i++ {
			if max(a.Pix[i], b.Pix[i])-min(a.Pix[i], b.Pix[i]) > 2 {
				count++
				break
			}
		}
	}
	return count
}

// picture has gradients, hard edges, and holes with soft rims.
func picture(width, height int) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			c := color.NRGBA{R: uint8(255 * x / width), G: uint8(255 * y / height), B: 40}
			if (x/12+y/12)%2 == 0 {
				c.B = 220
			}
			fromHole := math.Sqrt(float64((x%48-30)*(x%48-30) + (y%48-30)*(y%48-30)))
			c.A = uint8(min(max(fromHole-7, 0)*80, 255))
			img.SetNRGBA(x, y, c)
		}
	}
	return img
}
