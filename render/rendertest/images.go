package rendertest

import (
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"runtime"

	"github.com/multiplane2d/multiplane/drawable"
)

func imageChecks() []check {
	return []check{
		{"EditsReachHiddenUsers", func(s *subject) { editsReachAbsentUsers(s, func(p *drawable.Props) { p.Hidden = true }) }},
		{"EditsReachCulledUsers", func(s *subject) { editsReachAbsentUsers(s, func(p *drawable.Props) { p.X = 5000 }) }},
		{"EveryKindOfEditShows", everyKindOfEditShows},
		{"EditsWhileUnusedShow", editsWhileUnusedShow},
		{"OpaqueImageGainsAHole", opaqueImageGainsAHole},
		{"AnyBoundsAndStride", anyBoundsAndStride},
		{"SubImagesDoNotBleed/nearest", func(s *subject) { subImagesDoNotBleed(s, drawable.Nearest) }},
		{"SubImagesDoNotBleed/linear", func(s *subject) { subImagesDoNotBleed(s, drawable.Linear) }},
		{"ClearNeighboursLendNoColor", clearNeighboursLendNoColor},
		{"WiderThanAnyTexture", widerThanAnyTexture},
		{"LargeImageScrollsWithoutSeams", largeImageScrolls},
		{"ReleasedMemoryComesBack", releasedMemoryComesBack},
		{"PngSuite", pngSuite},
	}
}

func editsReachAbsentUsers(s *subject, leave func(*drawable.Props)) {
	st := s.stage(64, 32, black)
	img := st.image(filled(16, 16, red))
	second := scaledBy(drawable.Props{Image: img, X: 32}, 2)
	st.sprite(top, scaledBy(drawable.Props{Image: img}, 2))
	id := st.sprite(top, second)
	st.expect(filled(64, 32, red))
	st.edit(id, leave)
	st.must(st.sys.UpdateImage(img, image.Point{}, filled(16, 16, green)))
	for range 3 {
		st.expect(st.blank().fill(rect(0, 0, 32, 32), green))
	}
	st.set(id, second)
	st.expect(filled(64, 32, green))
}

func everyKindOfEditShows(s *subject) {
	st := s.stage(40, 40, black)
	img := st.image(numbered(32, 16))
	id := st.sprite(top, drawable.Props{Image: img})
	st.expect(st.blank().paste(0, 0, numbered(32, 16)))
	st.expectHit(20, 4, id)

	st.must(st.sys.ReplaceImage(img, numbered(16, 32)))
	st.expect(st.blank().paste(0, 0, numbered(16, 32)))
	st.expectHit(20, 4, drawable.ID{})
	st.expectHit(4, 20, id)

	st.must(st.sys.UpdateImage(img, image.Pt(5, 21), filled(1, 1, red)))
	st.expect(st.blank().paste(0, 0, numbered(16, 32)).fill(rect(5, 21, 1, 1), red))

	st.must(st.sys.ReplaceImage(img, filled(8, 8, blue)))
	st.expect(st.blank().fill(rect(0, 0, 8, 8), blue))
	st.expectHit(4, 20, drawable.ID{})
}

// A frame tells only of an image's latest edit, so a cache that skipped one must notice.
func editsWhileUnusedShow(s *subject) {
	st, want := s.stage(16, 16, black), numbered(16, 16)
	img := st.image(want)
	id := st.sprite(top, drawable.Props{Image: img})
	st.expect(want)
	for i := range 4 {
		st.set(id, drawable.Props{Image: img, Hidden: i < 3})
		st.must(st.sys.UpdateImage(img, image.Pt(4*i, 4*i), filled(2, 2, red)))
		want.fill(rect(4*i, 4*i, 2, 2), red)
		if i < 3 {
			st.expect(st.blank())
		}
	}
	st.expect(want)
}

func opaqueImageGainsAHole(s *subject) {
	st := s.stage(96, 96, black)
	st.block(top, rect(0, 0, 96, 96), blue)
	img := st.image(filled(96, 96, red))
	st.sprite(top, drawable.Props{Image: img})
	for _, patch := range []struct{ is, shows color.RGBA }{{red, red}, {transparent, blue}, {green, green}} {
		st.must(st.sys.UpdateImage(img, image.Pt(40, 50), filled(3, 2, patch.is)))
		for range 3 {
			st.expect(filled(96, 96, red).fill(rect(40, 50, 3, 2), patch.shows))
		}
	}
}

func anyBoundsAndStride(s *subject) {
	st, corner := s.stage(4, 4, black), rect(238, 158, 2, 2)
	four := filled(2, 2, red).fill(rect(1, 0, 1, 1), green).fill(rect(0, 1, 1, 1), blue).fill(rect(1, 1, 1, 1), white)
	paletted := image.NewPaletted(rect(0, 0, 240, 160), color.Palette{magenta, red, green, blue, white})
	straight, premultiplied := image.NewNRGBA(paletted.Rect), image.NewRGBA(paletted.Rect)
	id := st.sys.Acquire()
	for _, img := range []image.Image{
		paletted.SubImage(corner), straight.SubImage(corner), premultiplied.SubImage(corner), image.NewNRGBA(rect(-8, -8, 2, 2)),
	} {
		draw.Draw(img.(draw.Image), img.Bounds(), four, image.Point{}, draw.Src)
		st.set(id, drawable.Props{Image: st.image(img), X: 1, Y: 1})
		st.expect(st.blank().paste(1, 1, four))
	}
	st.set(id, drawable.Props{Image: st.image(&image.RGBA{})})
	st.expect(st.blank())
}

func subImagesDoNotBleed(s *subject, filter drawable.Filter) {
	st, cell := s.stage(48, 48, black), rect(16, 16, 16, 16)
	img := st.added(st.sys.SubImage(st.image(filled(48, 48, red).fill(cell, green)), cell))
	id := st.sys.Acquire()
	for _, scale := range []float64{2, 0.4} {
		for k := range 16 {
			at := 10 + float64(k)/16
			st.set(id, scaledBy(drawable.Props{Image: img, X: at, Y: at, Filter: filter}, scale))
			from, to := firstCenter(at), firstCenter(at+16*scale)
			st.expect(st.blank().fill(image.Rect(from, from, to, to), green))
		}
	}
}

func clearNeighboursLendNoColor(s *subject) {
	st := s.stage(16, 8, white)
	id := st.sys.Acquire()
	for _, hidden := range []color.NRGBA{{}, {255, 0, 255, 0}} {
		img := image.NewNRGBA(rect(0, 0, 2, 1))
		img.Set(0, 0, white)
		img.SetNRGBA(1, 0, hidden)
		st.set(id, scaledBy(drawable.Props{Image: st.image(img), Filter: drawable.Linear}, 8))
		st.expect(st.blank())
	}
}

func widerThanAnyTexture(s *subject) {
	st, sheet := s.stage(200, 300, black), filled(19_200, 300, red)
	img := st.image(sheet.paste(19_000, 0, numbered(200, 300)).paste(16_284, 0, numbered(200, 300)).RGBA)
	id := st.sys.Acquire()
	for _, p := range []drawable.Props{
		{Image: st.added(st.sys.SubImage(img, rect(19_000, 0, 200, 300)))}, {Image: img, X: -19_000}, {Image: img, X: -16_284},
	} {
		st.set(id, p)
		st.expect(numbered(200, 300))
	}
}

// Run this with a renderer's texture limit forced low, so that it has to split the image.
func largeImageScrolls(s *subject) {
	st := s.stage(160, 60, black)
	gradient := filled(1000, 300, black).paint(rect(0, 0, 1000, 300), func(x, y int) color.RGBA {
		return color.RGBA{uint8(x * 255 / 999), uint8(y * 255 / 299), uint8(x*37 + y*91), 255}
	})
	img, id := st.image(gradient.RGBA), st.sys.Acquire()
	for x := 0.0; x < 1340; x += 110.25 {
		y := 330 + float64(int(x))/32
		st.set(id, scaledBy(drawable.Props{Image: img, X: -x, Y: -y, Filter: drawable.Linear}, 1.5))
		st.expectNear(st.blank().paint(rect(0, 0, 160, 60), func(px, py int) color.RGBA {
			return bilinear(gradient, (float64(px)+0.5+x)/1.5, (float64(py)+0.5+y)/1.5)
		}), 2)
	}
}

func releasedMemoryComesBack(s *subject) {
	st, pixels := s.stage(8, 8, black), filled(256, 256, red)
	cycle := func(frames int) (heap int64) {
		for range frames {
			img := st.image(pixels.RGBA)
			id := st.sprite(top, drawable.Props{Image: img})
			st.same(st.shoot(st.frame()), pixels.SubImage(rect(0, 0, 8, 8)).(*image.RGBA), within(0), "frame %d", st.frames)
			st.must(errors.Join(st.sys.Release(id), st.sys.ReleaseImage(img)))
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	before := cycle(100)
	if grown := cycle(scaled(900)) - before; grown > 16*int64(len(pixels.Pix)) {
		st.Errorf("the heap grew by %d bytes after it should have levelled off", grown)
	}
	if images, live := len(st.sys.Images()), st.sys.Usage().Live; images != 0 || live != 0 {
		st.Errorf("%d images and %d drawables are left, want none", images, live)
	}
	st.expect(st.blank())
}

// pngSuite draws every colour type, bit depth and kind of transparency that PNG has.
func pngSuite(s *subject) {
	// Not testenv.Data, which would fail the CI of a project that has no such folder.
	root := os.Getenv("MULTIPLANE_TESTDATA")
	if root == "" {
		s.Skip("MULTIPLANE_TESTDATA is not set")
	}
	dir := filepath.Join(root, "data", "pngsuite")
	names, err := filepath.Glob(filepath.Join(dir, "*.png"))
	s.must(err)
	if len(names) != 161 {
		s.Fatalf("%s has %d images, want 161", dir, len(names))
	}
	const cell, across = 40, 13
	st, all := s.stage(cell*across, cell*across, black), make([]image.Image, len(names))
	for i, name := range names {
		file, err := os.Open(name)
		s.must(err)
		all[i], err = png.Decode(file)
		s.must(errors.Join(err, file.Close()))
		st.sprite(top, drawable.Props{Image: st.image(all[i]), X: float64(i % across * cell), Y: float64(i / across * cell)})
	}
	for _, backdrop := range []color.RGBA{grey, red, green} {
		st.screen.Background = color.NRGBA(backdrop)
		want := st.blank()
		for i, img := range all {
			want.paste(i%across*cell, i/across*cell, img)
		}
		st.expectNear(want, 1)
	}
}
