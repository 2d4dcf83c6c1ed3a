//go:build cgo || js

package opengl

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"image"
	"strings"

	"github.com/multiplane2d/multiplane/opengl/internal/batch"
	"github.com/multiplane2d/multiplane/opengl/internal/gl"
	"github.com/multiplane2d/multiplane/opengl/internal/shaders"
	"github.com/multiplane2d/multiplane/render"
)

// device is the [batch.Driver] for every kind of context.
type device struct {
	pipeline pipeline
	programs programs
	limits   batch.Limits
	prepared bool

	textures []texture // by batch.Texture
	indices  gl.Object
	canvas   batch.Canvas
	writes   []gl.Write
}

// texture is a texture with what is needed to draw on it, which is made on demand.
type texture struct {
	object, framebuffer gl.Object
	// A second framebuffer has the depth buffer too, so that other draws never pay for that.
	depth, depthFramebuffer gl.Object
	format                  gl.Format
	size                    image.Point
	layer                   int // that the framebuffer has
}

// mostBoxes keeps each draw call short, since a system resets a GPU that takes too long over one.
const mostBoxes = 1 << 20

// newDevice compiles one program, to find out a driver that cannot. It takes over the context,
// and closes it if it fails.
func (o Options) newDevice(context *gl.Context) (*device, error) {
	lowered := func(asked, limit int) int { return min(cmp.Or(asked, limit), limit) }
	side := min(context.Integer(gl.MAX_TEXTURE_SIZE), context.Integer(gl.MAX_RENDERBUFFER_SIZE))
	d := &device{
		pipeline: newPipeline(context, o.Exclusive),
		textures: make([]texture, 1),
		limits: batch.Limits{
			TextureSide: lowered(o.MaxTextureSide, side), Layers: context.Integer(gl.MAX_ARRAY_TEXTURE_LAYERS),
			Boxes: lowered(o.MaxBufferTexels, mostBoxes), Writes: gl.MostWrites,
		},
	}
	d.programs = newPrograms(&d.pipeline, shaders.Dialect{
		ES: context.Info().ES, Layout: d.limits.Layout(),
		// Softpipe gets gl_FragCoord wrong after clearing a framebuffer of another height.
		BoxesOnly: strings.Contains(context.Info().Renderer, "softpipe"),
	})
	err := d.programs.compileBuiltIn(shaders.Plain)
	if err == nil {
		d.makeIndices()
		d.pipeline.leave()
		return d, nil
	}
	if !context.Usable() {
		err = ErrContextLost
	}
	d.close()
	return nil, err
}

// prepare readies every built-in program before the first frame, so that none is a pause in a later
// one. That is not done sooner, since a renderer may be made only to learn what its driver is.
func (d *device) prepare() error {
	if d.prepared {
		return nil
	}
	err := d.programs.compileBuiltIn(shaders.Count - 1)
	// SwiftShader keeps nothing from one run to the next, and would take a second at every start.
	if err == nil && !strings.Contains(d.pipeline.context().Info().Renderer, "SwiftShader") {
		err = batch.Rehearse(d, d.limits)
	}
	d.prepared = err == nil
	return err
}

// close deletes what the batcher does not, unless it went with the context.
func (d *device) close() {
	if d.pipeline.usable() {
		d.programs.release()
		d.pipeline.context().Delete(gl.Buffer, d.indices)
	}
	d.pipeline.close()
}

// indicesOfBox is those of two triangles.
const indicesOfBox = 6

// makeIndices makes those of one instance, which turn every four vertices into a box. Vertices have
// no attributes: shaders work all out from their numbers.
func (d *device) makeIndices() {
	var indices []byte
	for box := range uint16(shaders.InstanceBoxes) {
		for _, corner := range [indicesOfBox]uint16{0, 1, 2, 2, 1, 3} {
			indices = binary.LittleEndian.AppendUint16(indices, 4*box+corner)
		}
	}
	c := d.pipeline.context()
	d.indices = c.Create(gl.Buffer)
	c.SetIndices(d.indices, indices)
}

func (d *device) formatOf(f batch.Format) gl.Format {
	if f == batch.Surface && !d.pipeline.context().Info().ES {
		// This lets the driver keep blue first, as windows do. Mesa 22 draws rectangles on nothing else.
		return gl.Format{Target: gl.TEXTURE_2D, Internal: gl.RGBA, Layout: gl.BGRA, Scalar: gl.UNSIGNED_BYTE}
	}
	const array = gl.TEXTURE_2D_ARRAY
	return [...]gl.Format{
		batch.Surface: {Target: gl.TEXTURE_2D, Internal: gl.RGBA8, Layout: gl.RGBA, Scalar: gl.UNSIGNED_BYTE},
		batch.Pixels:  {Target: array, Internal: gl.RGBA8, Layout: gl.RGBA, Scalar: gl.UNSIGNED_BYTE},
		batch.Words:   {Target: array, Internal: gl.R32I, Layout: gl.RED_INTEGER, Scalar: gl.INT},
		batch.Pairs:   {Target: array, Internal: gl.RG32I, Layout: gl.RG_INTEGER, Scalar: gl.INT},
		batch.Records: {Target: array, Internal: gl.RGBA32I, Layout: gl.RGBA_INTEGER, Scalar: gl.INT},
	}[f]
}

// checkMemory returns an error if the driver did not find the memory that it was just asked for.
func checkMemory(c *gl.Context, bytes int) error {
	// A driver holds one flag for each kind of error, and others may be the caller's.
	const kinds = 8
	for range kinds {
		switch c.Error() {
		case gl.NO_ERROR:
			return nil
		case gl.OUT_OF_MEMORY:
			return fmt.Errorf("opengl: %d more bytes are %w of the driver's memory", bytes, render.ErrLimit)
		}
	}
	return nil
}

func (d *device) NewTexture(format batch.Format, size image.Point, layers int) (batch.Texture, error) {
	c := d.pipeline.forEditing()
	t := texture{object: c.Create(gl.Texture), format: d.formatOf(format), size: size}
	c.BindTexture(t.format.Target, t.object)
	c.AllocateTexture(t.format, size, layers)
	if err := checkMemory(c, size.X*size.Y*layers*format.Bytes()); err != nil {
		c.Delete(gl.Texture, t.object)
		return 0, err
	}
	free := 1
	for free < len(d.textures) && d.textures[free] != (texture{}) {
		free++
	}
	if free == len(d.textures) {
		d.textures = append(d.textures, texture{})
	}
	d.textures[free] = t
	return batch.Texture(free), nil
}

func (d *device) DeleteTexture(name batch.Texture) {
	t := &d.textures[name]
	d.pipeline.deleteFramebuffer(t.framebuffer)
	d.pipeline.deleteFramebuffer(t.depthFramebuffer)
	d.pipeline.deleteTexture(t.format.Target, t.object)
	d.pipeline.context().Delete(gl.Renderbuffer, t.depth)
	*t = texture{}
}

func (d *device) Upload(writes []batch.Write) {
	for _, w := range writes {
		t := &d.textures[w.Texture]
		d.writes = append(d.writes, gl.Write{Texture: t.object, Format: t.format, Layer: w.Layer, Rect: w.Rect, Data: w.Data})
	}
	d.pipeline.forEditing().Upload(d.writes)
	clear(d.writes)
	d.writes = d.writes[:0]
}

// bindLayer binds a framebuffer that holds a layer of a texture.
func (d *device) bindLayer(name batch.Texture, layer int) {
	t, c := &d.textures[name], d.pipeline.context()
	fresh := t.framebuffer == gl.None
	if fresh {
		t.framebuffer = c.Create(gl.Framebuffer)
	}
	d.pipeline.bindFramebuffer(t.framebuffer)
	if fresh || t.layer != layer {
		c.AttachLayer(t.format.Target, t.object, layer)
		t.layer = layer
	}
}

func (d *device) Copy(to, from batch.Texture, layer int, part image.Rectangle, shift image.Point) {
	d.bindLayer(from, layer)
	t, c := &d.textures[to], d.pipeline.forEditing()
	c.BindTexture(t.format.Target, t.object)
	c.CopyToTexture(t.format.Target, layer, part.Min.Add(shift), part)
}

func (d *device) Bind(slot shaders.Slot, t batch.Texture) {
	d.pipeline.bindTexture(slot, d.textures[t].object)
}

func (d *device) SetCanvas(canvas batch.Canvas) error {
	d.canvas = canvas
	d.pipeline.setMask(batch.NoMask) // The next mask starts afresh.
	t := &d.textures[canvas.Texture]
	if !canvas.Depth || t.depth != gl.None {
		return nil
	}
	c := d.pipeline.context()
	t.depth, t.depthFramebuffer = c.Create(gl.Renderbuffer), c.Create(gl.Framebuffer)
	d.pipeline.bindFramebuffer(t.depthFramebuffer)
	c.AttachLayer(t.format.Target, t.object, canvas.Layer)
	c.AttachDepth(t.depth, t.size)
	return checkMemory(c, 2*t.size.X*t.size.Y)
}

func (d *device) bindCanvas() {
	if d.canvas.Depth {
		d.pipeline.bindFramebuffer(d.textures[d.canvas.Texture].depthFramebuffer)
	} else {
		d.bindLayer(d.canvas.Texture, d.canvas.Layer)
	}
}

// aim makes the next draw call or clear go to the canvas.
func (d *device) aim() {
	d.bindCanvas()
	d.pipeline.setArea(image.Rectangle{Max: d.textures[d.canvas.Texture].size}, d.canvas.Clip)
}

func (d *device) Clear(color render.Pixel) {
	d.aim()
	d.pipeline.context().Clear(gl.COLOR, color)
}

func (d *device) Draw(call batch.Call) error {
	p, err := d.programs.get(call.Program, call.Shader)
	if err != nil {
		return err
	}
	d.aim()
	d.pipeline.setBlending(call.Blending)
	d.pipeline.setMask(call.Mask)
	view := image.Rectangle{Max: d.textures[d.canvas.Texture].size}.Add(d.canvas.Origin)
	run := [4]int32{int32(call.First), 0, int32(call.FirstCore), int32(call.First + call.Boxes - 1)}
	if call.Blending == batch.Over {
		run[1] = 1
	}
	d.programs.use(p, gl.BoxOf(view), run)
	instances := (call.Boxes + shaders.InstanceBoxes - 1) / shaders.InstanceBoxes
	d.pipeline.context().DrawTriangles(indicesOfBox*min(call.Boxes, shaders.InstanceBoxes), instances)
	return nil
}

func (d *device) RunCommand(command render.Command, bounds, viewport, scissor image.Rectangle) {
	d.pipeline.lend(func() {
		d.bindCanvas()
		d.pipeline.setArea(viewport, scissor)
		command(bounds)
	})
}

// read copies part of a texture to rows that begin stride bytes apart.
func (d *device) read(from batch.Texture, part image.Rectangle, pix []byte, stride int) {
	d.bindLayer(from, 0)
	d.pipeline.context().ReadPixels(part, pix, stride)
}
