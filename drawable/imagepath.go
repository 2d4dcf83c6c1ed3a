package drawable

// ImagePath is the path that an image is a picture of, such as the outline of a glyph.
// See [System.AddImageWithPath].
type ImagePath struct {
	Path Path
	// X and Y are where the path's own (0, 0) lies in the image. While the path is upright on the
	// screen, that point is moved to the nearest border of two rows, which keeps a baseline crisp.
	X, Y float64
}
