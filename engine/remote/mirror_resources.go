package remote

import (
	"image"

	"github.com/multiplane2d/multiplane/render"
)

type sentImage struct {
	version uint64    // if it is a bitmap
	pass    *sentPass // if it is a target
	size    image.Point
	wanted  uint64 // the last request that drew from it
}

type sentGeometry struct {
	version uint64
	arrays  [fixedArrays + render.MaxAttributes]uint64
}

type sentMaterial struct{ version, wanted uint64 }

// findReleased notes what the node may free, and reports whether there is any.
func (m *mirror) findReleased(f *render.Frame) bool {
	if f.Releases == m.releases {
		return false
	}
	m.releases = f.Releases
	for i := 1; i < len(m.images); i++ {
		sent := &m.images[i]
		if sent.version == 0 && sent.pass == nil {
			continue
		}
		// An index may pass straight to another image, and never be seen with no version.
		if i >= len(f.Images) || f.Images[i].Version == 0 || sent.pass == nil && sent.size != sizeOf(&f.Images[i]) {
			if p := sent.pass; p != nil && len(m.spare) < mostSpares {
				p.sent.clear()
				p.held = render.Retained{}
				m.spare = append(m.spare, p)
			}
			*sent = sentImage{}
			m.drops = append(m.drops, op{opDropImage, uint32(i)})
		}
	}
	for i := range m.geometries {
		if m.geometries[i].version != 0 && (i >= len(f.Geometries) || f.Geometries[i].Version == 0) {
			m.geometries[i] = sentGeometry{}
			m.drops = append(m.drops, op{opDropGeometry, uint32(i)})
		}
	}
	for i := range m.materials {
		if m.materials[i].version != 0 && (i >= len(f.Materials) || f.Materials[i].Version == 0) {
			m.materials[i] = sentMaterial{}
			m.drops = append(m.drops, op{opDropMaterial, uint32(i)})
		}
	}
	return len(m.drops) > 0
}

func sizeOf(img *render.Image) image.Point { return image.Pt(img.Width, img.Height) }

func (m *mirror) wantImage(w *writer, f *render.Frame, i uint32) {
	img, sent := &f.Images[i], &m.images[i]
	sent.wanted = m.requests
	if img.Pix == nil || sent.version == img.Version {
		return
	}
	switch {
	case img.Since == 0 || img.Since != sent.version:
		sendPixels(w, img, i, image.Rectangle{Max: sizeOf(img)})
	case len(img.Patches) == 0:
		sendPixels(w, img, i, img.Changed)
	default:
		for _, patch := range img.Patches {
			sendPixels(w, img, i, patch)
		}
	}
	sent.version, sent.size, sent.pass = img.Version, sizeOf(img), nil
}

// sendPixels sends a part of img, which is image i of its frame.
func sendPixels(w *writer, img *render.Image, i uint32, part image.Rectangle) {
	part = part.Intersect(image.Rectangle{Max: sizeOf(img)})
	put(w, op{opImage, i})
	put(w, imageHeader{uint16(img.Width), uint16(img.Height), render.BoxOf(part)})
	for y := part.Min.Y; y < part.Max.Y; y++ {
		w.write(render.Bytes(img.Pix[y*img.Width:][part.Min.X:part.Max.X]))
	}
}

func (m *mirror) wantGeometry(w *writer, f *render.Frame, i uint32) {
	g, sent := &f.Geometries[i], &m.geometries[i]
	if sent.version == g.Version {
		return
	}
	sent.version = g.Version
	put(w, op{opGeometry, i})
	put(w, geometryHeader{g.UVShift, flag(g.Streaming), uint32(len(g.Attributes))})
	for n := range fixedArrays + len(g.Attributes) {
		if n >= fixedArrays {
			w.text(g.Attributes[n-fixedArrays].Name)
			put(w, uint32(g.Attributes[n-fixedArrays].Size))
		}
		a := arrayOf(g, n)
		from, to := 0, len(a.Words)
		if held := sent.arrays[n]; held != 0 && held == a.Version {
			to = 0
		} else if held != 0 && held == a.Since {
			from, to = a.From, a.To
		}
		sent.arrays[n] = a.Version
		put(w, arrayEdit{uint32(len(a.Words)), uint32(from), uint32(to)})
		w.write(memory(a.Words[from:to]))
	}
}

func (m *mirror) wantMaterial(w *writer, f *render.Frame, i uint32) {
	material, sent := &f.Materials[i], &m.materials[i]
	// Without a shader it is a command. The node then refuses the quad, for want of its material.
	if sent.wanted == m.requests || material.Shader == nil {
		return
	}
	sent.wanted = m.requests
	for _, p := range material.Params {
		if p.Image != 0 {
			m.wantImage(w, f, p.Image)
		}
	}
	if sent.version == material.Version {
		return
	}
	sent.version = material.Version
	number, known := m.shaders[material.Shader]
	if !known {
		number = uint32(len(m.shaders))
		if number == 0 {
			m.shaders = map[*render.Shader]uint32{}
		}
		m.shaders[material.Shader] = number
		put(w, op{opShader, number})
		w.text(material.Shader.Source())
	}
	put(w, op{opMaterial, i})
	put(w, number)
	w.write(memory(material.Params))
}
