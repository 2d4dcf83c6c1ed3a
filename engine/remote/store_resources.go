package remote

import (
	"image"

	"github.com/multiplane2d/multiplane/render"
)

// In each of these, bytes is what it has on the account, beside its slot.
type (
	heldImage struct {
		pass   *heldPass // if it is a target
		bytes  int64
		edited uint64 // the last frame that changed its pixels
	}
	heldGeometry struct {
		bytes   int64
		checked bool
		extent  extent
	}
	heldMaterial struct {
		checked uint64 // the last frame in which it was found sound
		bytes   int64
	}
)

func (s *store) drop(o op) error {
	f, i := &s.frame, o.Index
	switch {
	case o.Code == opDropImage && has(f.Images, i) && (s.images[i].pass == nil || s.images[i].pass.received != f.Seq):
		s.budget.give(s.images[i].bytes)
		s.retire(s.images[i].pass)
		f.Images[i], s.images[i] = render.Image{}, heldImage{}
	case o.Code == opDropGeometry && has(f.Geometries, i):
		s.budget.give(s.geometries[i].bytes)
		f.Geometries[i], s.geometries[i] = render.Geometry{}, heldGeometry{}
	case o.Code == opDropMaterial && has(f.Materials, i):
		s.budget.give(s.materials[i].bytes)
		f.Materials[i], s.materials[i] = render.Material{}, heldMaterial{}
	default:
		return malformed("index %d cannot be freed", i)
	}
	f.Releases++
	return nil
}

// retire keeps the lists of a target that has gone, and so leaves them on the account.
func (s *store) retire(p *heldPass) {
	switch {
	case p == nil:
	case len(s.spare) < mostSpares:
		p.clear()
		p.received, p.checked = 0, 0
		s.spare = append(s.spare, p)
	default:
		s.budget.give(p.bytes)
	}
}

// vacate frees image i, if there is one.
func (s *store) vacate(i uint32) error {
	if s.images[i].bytes == 0 {
		return nil
	}
	return s.drop(op{opDropImage, i})
}

// target makes image i a target that has room for the given size.
func (s *store) target(i uint32, size image.Point) (*heldImage, error) {
	if err := reach(s.budget, &s.frame.Images, &s.images, i, imageSlotBytes); err != nil {
		return nil, err
	}
	held, bytes := &s.images[i], surfaceBytes(size, targetCopies)
	if i == 0 {
		bytes = surfaceBytes(size, screenCopies)
	}
	if held.pass == nil {
		if err := s.vacate(i); err != nil {
			return nil, err
		}
		held.pass = reuse(&s.spare)
	}
	more := max(bytes-held.bytes, 0) // a renderer may keep it at its largest
	held.bytes += more
	return held, s.budget.take(more)
}

func (s *store) editImage(i uint32) error {
	header := get[imageHeader](s.in)
	whole, part := image.Rect(0, 0, int(header.Width), int(header.Height)), header.Part.Rect()
	if err := render.CheckImageSize(whole.Dx(), whole.Dy()); err != nil {
		return err
	}
	if i == 0 || part.Dx() < 0 || part.Dy() < 0 || part.Max.X > whole.Max.X || part.Max.Y > whole.Max.Y {
		return malformed("image %d has no part %v", i, part)
	}
	if err := reach(s.budget, &s.frame.Images, &s.images, i, imageSlotBytes); err != nil {
		return err
	}
	img := &s.frame.Images[i]
	if img.Pix == nil || sizeOf(img) != whole.Max {
		if part != whole {
			return malformed("image %d is new, and only partly given", i)
		}
		if err := s.vacate(i); err != nil {
			return err
		}
		bytes := surfaceBytes(whole.Max, bitmapCopies)
		if err := s.budget.take(bytes); err != nil {
			return err
		}
		s.images[i].bytes = bytes
		*img = render.Image{Pix: make([]render.Pixel, area(whole)), Width: whole.Dx(), Height: whole.Dy()}
	}
	if err := s.notePatch(i, part); err != nil {
		return err
	}
	img.Opaque = img.Opaque || part == whole // until a row that is not opaque arrives
	for y := part.Min.Y; y < part.Max.Y && s.in.fault == nil; y++ {
		row := img.Pix[y*img.Width:][part.Min.X:part.Max.X]
		s.in.read(render.Bytes(row))
		img.Opaque = img.Opaque && render.Opaque(row)
	}
	return nil
}

// notePatch adds a part to what this frame changes of image i.
func (s *store) notePatch(i uint32, part image.Rectangle) (err error) {
	img, held := &s.frame.Images[i], &s.images[i]
	if held.edited != s.frame.Seq {
		held.edited = s.frame.Seq
		img.Since, img.Version = img.Version, s.newVersion()
		img.Changed, img.Patches = image.Rectangle{}, img.Patches[:0]
	}
	img.Changed = img.Changed.Union(part)
	if part.Empty() {
		return nil
	}
	if len(img.Patches) == mostPatches {
		img.Patches, part = img.Patches[:0], img.Changed
	}
	before, last := s.budget.held, len(img.Patches)
	img.Patches, err = extend(s.budget, img.Patches, int64(last)+1, patchBytes)
	if err != nil {
		return err
	}
	img.Patches[last] = part
	held.bytes += s.budget.held - before
	return nil
}

func (s *store) editGeometry(i uint32) error {
	header := get[geometryHeader](s.in)
	if header.Attributes > render.MaxAttributes {
		return malformed("geometry %d has %d attributes", i, header.Attributes)
	}
	if err := reach(s.budget, &s.frame.Geometries, &s.geometries, i, geometrySlotBytes); err != nil {
		return err
	}
	g, held, before := &s.frame.Geometries[i], &s.geometries[i], s.budget.held
	if g.Attributes == nil && header.Attributes > 0 {
		g.Attributes = make([]render.Attribute, render.MaxAttributes)
	}
	// Attributes that are left out keep their words, as the client's mirror expects.
	g.Attributes = g.Attributes[:header.Attributes]
	g.Version = s.newVersion()
	g.UVShift = header.UVShift
	g.Streaming = header.Streaming != 0
	for n := range fixedArrays + len(g.Attributes) {
		if n >= fixedArrays {
			if err := s.editInput(&g.Attributes[n-fixedArrays].Input); err != nil {
				return err
			}
		}
		if err := s.editArray(arrayOf(g, n)); err != nil {
			return err
		}
	}
	held.checked = false
	held.bytes += s.budget.held - before
	return nil
}

func (s *store) editInput(in *render.Input) error {
	if name := s.in.text(mostNameBytes); string(name) != in.Name {
		if err := s.budget.take(int64(max(len(name)-len(in.Name), 0))); err != nil {
			return err
		}
		in.Name = string(name)
	}
	size := get[uint32](s.in)
	in.Size = int(size)
	if size > 4 {
		return malformed("an attribute of %d numbers", size)
	}
	return nil
}

func (s *store) editArray(a *render.Array) (err error) {
	edit := get[arrayEdit](s.in)
	resized := int64(edit.Length) != int64(len(a.Words))
	if edit.From > edit.To || edit.To > edit.Length || resized && edit.To-edit.From != edit.Length {
		return malformed("words %d to %d do not make an array of %d one of %d", edit.From, edit.To, len(a.Words), edit.Length)
	}
	if resized {
		a.Words, err = extend(s.budget, a.Words[:0], int64(edit.Length), wordBytes)
		if err != nil {
			return err
		}
		a.Version = 0
	} else if edit.From == edit.To {
		return nil
	}
	a.Since = a.Version
	a.Version = s.newVersion()
	a.From, a.To = int(edit.From), int(edit.To)
	s.in.read(memory(a.Words[a.From:a.To]))
	return nil
}

func (s *store) addShader(number uint32) error {
	source := s.in.text(render.MaxShaderBytes)
	if int64(number) != int64(len(s.shaders)) {
		return malformed("shader %d is out of turn", number)
	}
	if err := s.budget.take(shaderBytes + 16*int64(len(source))); err != nil {
		return err
	}
	shader, err := render.NewShader(string(source))
	if err != nil {
		return err
	}
	s.shaders = append(s.shaders, shader)
	// Macros and inlined calls can make these far larger than the source.
	compiled := len(shader.Body()) + len(shader.BodyES())
	if program := shader.Program(); program != nil {
		compiled += program.Bytes()
	}
	return s.budget.take(int64(compiled))
}

func (s *store) editMaterial(i uint32) (err error) {
	number := get[uint32](s.in)
	if !has(s.shaders, number) {
		return malformed("material %d has no shader %d", i, number)
	}
	if err := reach(s.budget, &s.frame.Materials, &s.materials, i, materialSlotBytes); err != nil {
		return err
	}
	m, before := &s.frame.Materials[i], s.budget.held
	m.Version = s.newVersion()
	m.Shader = s.shaders[number]
	m.Params, err = extend(s.budget, m.Params[:0], int64(len(m.Shader.Params())), paramBytes)
	if err != nil {
		return err
	}
	s.materials[i].bytes += s.budget.held - before
	s.in.read(memory(m.Params))
	for k, in := range m.Shader.Params() {
		// OpenGL keeps both kinds in the same words, so neither may pass for the other.
		switch p := &m.Params[k]; {
		case in.Size != 0:
			*p = render.Param{Value: p.Value}
		case p.Src.Dx() == 0 || p.Src.Dy() == 0:
			*p = render.Param{}
		default:
			p.Value = render.Vec4{}
		}
	}
	return nil
}
