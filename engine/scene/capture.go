package scene

import (
	"context"
	"fmt"
	"image"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/render/safefile"
)

// Capture saves what screen shows of sys as a scene file of one frame, which draws
// the same picture byte for byte. The images that drawables use go beside it as
// PNG files: for shot.json, in the folder shot.images. Drawables and images are
// named as their handles print, so the file can be matched with a log.
//
// A command cannot be saved, and is an error.
//
// It does not change sys. If it fails, an earlier capture at path stays whole.
//
// Every drawable is saved, visible or not, with the images, materials and geometries in use. Sub-images
// and targets stay what they are, and what was shared stays shared. What cannot be drawn is saved so
// that it still draws nothing: a drawable with invalid properties is hidden, a released image or
// geometry is empty, a released material gets a shader that nothing can use, and a particle whose
// position is not finite is left out.
//
// An image file is named after its contents, and the scene file is replaced last, in one step. Images
// that only an earlier capture needed stay in the folder.
func Capture(path string, sys *drawable.System, screen drawable.Screen) error {
	folder := newImageFolder(path)
	text, err := describe(sys, screen, folder)
	if err == nil {
		err = safefile.Write(context.Background(), safefile.File{Path: path, Data: text})
	}
	if err != nil {
		folder.undo()
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// capture describes one system.
type capture struct {
	writer
	sys *drawable.System
	err error

	imageNames map[drawable.Image]string
	images     []drawable.Image // in order of first use
	materials  used[drawable.Material]
	geometries used[drawable.Geometry]
	shaders    used[*render.Shader]
	// judge is a system that is asked whether props can be drawn.
	judge   *drawable.System
	judgeID drawable.ID
}

// used numbers what the file has to define, in order of first use.
type used[T comparable] struct {
	list    []T
	numbers map[T]int
}

func (u *used[T]) add(item T) (isNew bool) {
	if u.numbers == nil {
		u.numbers = map[T]int{}
	}
	isNew = u.numbers[item] == 0
	if isNew {
		u.list = append(u.list, item)
		u.numbers[item] = len(u.list)
	}
	return isNew
}

// section writes an object of definitions, unless there are none.
func section[T any](c *capture, key string, items []T, define func(T)) {
	if len(items) == 0 {
		return
	}
	c.line().key(key).open('{')
	for _, item := range items {
		c.checkSize()
		if c.err == nil {
			c.line()
			define(item)
		}
	}
	c.close('}')
}

func describe(sys *drawable.System, screen drawable.Screen, folder *imageFolder) ([]byte, error) {
	c := &capture{sys: sys, imageNames: map[drawable.Image]string{}, judge: drawable.NewSystem()}
	if _, err := c.judge.Frame(screen); err != nil {
		return nil, err
	}
	if screen.Width == 0 || screen.Height == 0 {
		return nil, fmt.Errorf("a screen of %dx%d has no picture", screen.Width, screen.Height)
	}
	c.judgeID = c.judge.Acquire()

	c.open('{')
	c.line().key("version").integer(Version)
	c.screen(screen, c.line)
	c.line().key("drawables").open('[')
	c.drawables()
	c.close(']')
	section(c, "geometries", c.geometries.list, c.defineGeometry)
	section(c, "materials", c.materials.list, c.defineMaterial)
	section(c, "shaders", c.shaders.list, c.defineShader)
	if c.err != nil {
		return nil, c.err
	}
	files, err := folder.save(sys, c.images)
	if err != nil {
		return nil, err
	}
	c.line().key("images").open('{')
	for i, h := range c.images {
		c.defineImage(h, files[i])
	}
	c.close('}')
	c.close('}')
	c.text = append(c.text, '\n')
	c.checkSize()
	return c.text, c.err
}

func (c *capture) checkSize() {
	if len(c.text) > MaxFileSize {
		c.err = errFileSize
	}
}

// screen writes the fields of s, calling before ahead of each.
func (c *capture) screen(s drawable.Screen, before func() *writer) {
	before().key("size").numbers(float64(s.Width), float64(s.Height))
	before().key("background").color(s.Background)
	if s.Material != (drawable.Material{}) {
		before()
		c.material(s.Material)
	}
	if len(s.Views) > 0 {
		before().key("views").open('[')
		for _, v := range s.Views {
			c.line()
			c.view(v)
		}
		c.close(']')
	}
}

func (c *capture) view(v drawable.View) {
	c.open('{')
	switch port := v.Viewport; {
	case port == image.Rectangle{}:
	case port.Empty():
		c.key("viewport").rect(image.Rectangle{})
	case port.In(image.Rect(-maxWhole, -maxWhole, maxWhole, maxWhole)) && max(port.Dx(), port.Dy()) <= maxWhole:
		c.key("viewport").rect(port)
	default:
		c.err = fmt.Errorf("viewport %v is %w of %d pixels", port, render.ErrLimit, maxWhole)
	}
	if x, y, ok := v.Center.Point(); ok {
		c.key("center").numbers(x, y)
	}
	c.optionalNumber("zoom", v.Zoom.Value(), 1)
	c.optionalNumber("fixed_zoom", v.FixedZoom.Value(), 1)
	c.optionalNumber("rotation", v.Rotation, 0)
	c.optionalFlag("snap", v.Snap)
	c.material(v.Material)
	c.effects("effects", v.Effects)
	c.effects("backdrop", v.Backdrop)
	if v.Layers != nil {
		c.layers("layers", v.Layers)
	}
	if len(v.Also) > 0 {
		c.layers("also", v.Also)
	}
	if len(v.Except) > 0 {
		c.layers("except", v.Except)
	}
	c.close('}')
}

// layers leaves out the ids that are no layers, since a view ignores those.
func (c *capture) layers(key string, ids []drawable.ID) {
	c.key(key).open('[')
	for _, id := range ids {
		if _, isGroup := c.sys.Group(id); isGroup && c.sys.Parent(id) == (drawable.ID{}) {
			c.string(id.String())
		}
	}
	c.close(']')
}

func (c *capture) image(key string, h drawable.Image) {
	c.key(key)
	c.imageName(h)
}

func (c *capture) imageName(h drawable.Image) {
	if h == (drawable.Image{}) {
		c.literal("null")
	} else {
		c.string(c.nameImage(h))
	}
}

// nameImage returns the name of h, and notes that the file has to define it.
func (c *capture) nameImage(h drawable.Image) string {
	name, ok := c.imageNames[h]
	if !ok {
		name = h.String()
		if info, err := c.sys.ImageInfo(h); err != nil {
			name = "released " + name
		} else if info.Whole != h {
			c.nameImage(info.Whole)
		}
		c.imageNames[h], c.images = name, append(c.images, h)
		target, _ := c.sys.Target(h)
		c.useMaterial(target.Material)
		for _, v := range target.Views {
			c.useMaterial(v.Material)
		}
	}
	return name
}

func (c *capture) defineImage(h drawable.Image, file string) {
	c.line().key(c.imageNames[h]).open('{')
	info, err := c.sys.ImageInfo(h)
	switch screen, isTarget := c.sys.Target(h); {
	case file != "":
		c.key("file").string(file)
		c.imagePath(h)
	case isTarget:
		c.key("target").open('{')
		c.screen(screen, func() *writer { return &c.writer })
		c.close('}')
	case err == nil && info.Whole != h:
		c.image("image", info.Whole)
		c.key("rect").rect(info.Rect)
	default:
		// An empty image hides what a released one does, where null would make a mesh
		// solid and take a mask away.
		c.key("fill").string("#00000000")
		c.key("size").numbers(0, 0)
	}
	c.close('}')
}
