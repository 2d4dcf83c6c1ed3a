package sheet

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/multiplane2d/multiplane/render"
)

// fileJSON is what Aseprite and TexturePacker export. Each writes only some of it.
type fileJSON struct {
	Frames     entries[frameJSON]
	Textures   []textureJSON
	Animations entries[frameNames]
	Meta       struct {
		Image     string
		Version   version
		Size      rectJSON
		FrameTags []tagJSON
		Slices    []sliceJSON
		Related   []fileName `json:"related_multi_packs"`
	}
}

type textureJSON struct {
	Image  string
	Size   rectJSON
	Frames entries[frameJSON]
}

type frameJSON struct {
	Filename                     string
	Frame                        *rectJSON
	Rotated, Trimmed             bool
	SpriteSourceSize, SourceSize rectJSON
	Duration                     float64 // milliseconds
	Pivot, Anchor                *pointJSON
	Borders                      *struct{ Left, Top, Right, Bottom whole }
	Scale9Borders                *rectJSON
	Triangles                    present
}

type frameNames []frameName

type frameName string

type fileName string

// version is the exporter's. Some write a number in place of a string.
type version string

func (v *version) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	value, err := dec.ReadValue()
	*v = version(strings.Trim(string(value), `"`))
	return err
}

type tagJSON struct {
	Name, Direction  string
	From, To, Repeat whole
}

type sliceJSON struct {
	Name, Data string
	Keys       []keyJSON
}

// keyed returns the slice of a file whose frames begin at first among those of the sheet.
func (j sliceJSON) keyed(first int) KeyedSlice {
	slice := KeyedSlice{Name: j.Name, Data: j.Data}
	for _, k := range j.Keys {
		key := SliceKey{Frame: first + int(k.Frame), Bounds: k.Bounds.rect(), PivotX: k.Pivot.X, PivotY: k.Pivot.Y}
		if k.Center != nil {
			key.Center = new(k.Center.rect())
		}
		slice.Keys = append(slice.Keys, key)
	}
	return slice
}

type keyJSON struct {
	Frame  whole
	Bounds rectJSON
	Center *rectJSON
	Pivot  pointJSON
}

type pointJSON struct{ X, Y float64 }

type rectJSON struct{ X, Y, W, H whole }

func (r rectJSON) size() image.Point { return image.Pt(int(r.W), int(r.H)) }

func (r rectJSON) rect() image.Rectangle {
	at := image.Pt(int(r.X), int(r.Y))
	return image.Rectangle{Min: at, Max: at.Add(r.size())}
}

func (t tagJSON) direction() (Direction, error) {
	switch strings.ToLower(strings.TrimSpace(t.Direction)) {
	case "", "forward":
		return Forward, nil
	case "reverse":
		return Reverse, nil
	case "pingpong":
		return PingPong, nil
	case "pingpong_reverse":
		return PingPongReverse, nil
	}
	return 0, fmt.Errorf("tag %.200q: want direction forward, reverse, pingpong or pingpong_reverse, not %.200q", t.Name, t.Direction)
}

const longestFrame = 24 * time.Hour

// check returns the frame, if it is sound and lies on a page of the given size.
func (j frameJSON) check(name string, pageSize image.Point) (packedFrame, error) {
	p, err := j.packing(pageSize)
	if err != nil {
		return packedFrame{}, err
	}
	if j.Duration < 0 || j.Duration > float64(longestFrame.Milliseconds()) {
		return packedFrame{}, fmt.Errorf("a duration of %v ms is negative or over a day", j.Duration)
	}
	origin := j.origin(p)
	f := Frame{
		Name: name, Width: p.size.X, Height: p.size.Y, OriginX: origin.X, OriginY: origin.Y,
		Duration: cmp.Or(time.Duration(j.Duration*float64(time.Millisecond)), DefaultDuration),
	}
	if b := j.Borders; b != nil {
		f.setCenter(image.Rectangle{Min: image.Pt(int(b.Left), int(b.Top)), Max: p.size.Sub(image.Pt(int(b.Right), int(b.Bottom)))})
	} else if j.Scale9Borders != nil {
		f.setCenter(j.Scale9Borders.rect())
	}
	return packedFrame{f, p}, nil
}

// origin returns the frame's pivot or anchor, as fractions of its size.
func (j frameJSON) origin(p packing) pointJSON {
	if given := cmp.Or(j.Pivot, j.Anchor); given != nil {
		return *given
	}
	// With no pivot, only the offset keeps the position of a frame that TexturePacker
	// cropped. Aseprite, which always gives a duration, crops nothing.
	if kept := j.SpriteSourceSize; !j.Trimmed && j.Duration == 0 && kept.size() == p.size && !p.stored.Empty() {
		return pointJSON{float64(-kept.X) / float64(kept.W), float64(-kept.Y) / float64(kept.H)}
	}
	return pointJSON{}
}

func (j frameJSON) packing(pageSize image.Point) (packing, error) {
	switch {
	case j.Frame == nil:
		return packing{}, errors.New(`it has no "frame" rectangle`)
	case j.Frame.W < 0 || j.Frame.H < 0:
		return packing{}, errors.New("its size is negative")
	case bool(j.Triangles):
		return packing{}, errors.New("it is packed as a polygon, so its rectangle may hold other frames: export with rectangular trimming")
	}
	stored, kept := j.Frame.rect(), j.SpriteSourceSize
	// Inner padding makes the rectangle larger than the art by as much on every side.
	if extra := stored.Size().Sub(kept.size()); kept.W > 0 && kept.H > 0 && extra.X > 0 && extra.X == extra.Y && extra.X%2 == 0 {
		stored = stored.Inset(extra.X / 2)
	}
	upright := stored.Sub(stored.Min).Add(kept.rect().Min)
	if j.Rotated { // the file gives the size before the turn
		stored.Max = stored.Min.Add(image.Pt(stored.Dy(), stored.Dx()))
	}
	size := cmp.Or(j.SourceSize.size(), upright.Max)
	// Where the pixels fill the frame, the offset is of the frame itself in a larger
	// picture. So it is with "Crop, keep position" and with Split Grid.
	if upright.Size() == size {
		upright = image.Rectangle{Max: size}
	}
	if err := render.CheckImageSize(size.X, size.Y); err != nil {
		return packing{}, err
	}
	switch {
	case stored.Empty():
		return packing{size: size}, nil
	case !stored.In(image.Rectangle{Max: pageSize}):
		return packing{}, fmt.Errorf("%v reaches outside the image, which is %dx%d", stored, pageSize.X, pageSize.Y)
	case !upright.In(image.Rectangle{Max: size}):
		return packing{}, fmt.Errorf("its pixels at %v reach outside its sourceSize of %dx%d", upright, size.X, size.Y)
	}
	return packing{stored, j.Rotated, upright.Min, size}, nil
}
