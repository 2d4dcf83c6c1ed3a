package drawable_test

import (
	"image"
	"image/png"
	"math"
	"os"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render/testenv"
)

// flicker returns the mean change in green from each picture to the next, and the share of
// pixels in which it is over 16 levels.
func flicker(pictures [][]float64) (mean, jumps float64) {
	count := float64((len(pictures) - 1) * len(pictures[0]))
	for i, now := range pictures[1:] {
		for j := range now {
			change := math.Abs(now[j] - pictures[i][j])
			mean += change / count
			if change > 16 {
				jumps += 1 / count
			}
		}
	}
	return mean, jumps
}

// boxMean returns the mean green of a square of img, by exact area.
func boxMean(img *image.RGBA, left, top, side float64) (mean float64) {
	overlap := func(texel int, from float64) float64 {
		return min(float64(texel+1), from+side) - max(float64(texel), from)
	}
	for y := int(top); float64(y) < top+side; y++ {
		for x := int(left); float64(x) < left+side; x++ {
			mean += float64(img.RGBAAt(x, y).G) * overlap(x, left) * overlap(y, top)
		}
	}
	return mean / (side * side)
}

// The camera pans over a real map by a quarter of a pixel at a time.
func TestShrunkMapFlickersNoMoreThanABoxFilter(t *testing.T) {
	r := newRig(t)
	file, err := os.Open(testenv.Data(t, "data", "tiled", "tiled-examples", "orthogonal-outside.expected.png"))
	r.ok(err)
	defer file.Close()
	decoded, err := png.Decode(file)
	r.ok(err)
	img, d := r.image(decoded), r.Acquire()
	texels, err := r.Pixels(img)
	r.ok(err)

	const width, height, steps = 100, 70, 9
	for _, scale := range []float64{0.25, 0.18, 0.35} {
		var nearest, linear, box [][]float64
		for step := range steps {
			left := 2 + float64(step)/4
			shoot := func(filter drawable.Filter) (greens []float64) {
				r.ok(r.Set(d, props{Image: img, X: -left, Scale: times(scale), Filter: filter}))
				for p, shot := 0, r.shot(looking(width, height)); p < width*height; p++ {
					greens = append(greens, float64(shot.Pix[4*p+1]))
				}
				return greens
			}
			var exact []float64
			for p := range points(image.Rect(0, 0, width, height)) {
				exact = append(exact, boxMean(texels, (float64(p.X)+left)/scale, float64(p.Y)/scale, 1/scale))
			}
			nearest, linear, box = append(nearest, shoot(drawable.Nearest)), append(linear, shoot(drawable.Linear)), append(box, exact)
		}
		nearestMean, nearestJumps := flicker(nearest)
		linearMean, linearJumps := flicker(linear)
		boxMean, boxJumps := flicker(box)
		t.Logf("scale %v: nearest %.2f levels and %.1f%%, linear %.2f and %.1f%%, box %.2f and %.1f%%",
			scale, nearestMean, 100*nearestJumps, linearMean, 100*linearJumps, boxMean, 100*boxJumps)
		if linearMean > 1.1*boxMean || linearJumps > 1.1*boxJumps {
			t.Errorf("at scale %v the linear filter flickers more than a box filter", scale)
		}
	}
}
