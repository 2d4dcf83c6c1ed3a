package art

func abs(n int) int           { return max(n, -n) }
func clamp(n, lo, hi int) int { return min(max(n, lo), hi) }

// Chance returns a number from 0 to n-1 that looks random, and depends only on a and b.
func Chance(a, b, n int) int {
	h := uint32(a)*0x9e3779b1 ^ uint32(b)*0x85ebca6b + 0x2545f491
	h = (h ^ h>>15) * 0x2c1b3c6d
	h = (h ^ h>>13) * 0x297a2d39
	return int((h ^ h>>16) % uint32(n))
}

// Wave swings smoothly from 0 up to 1000, down to -1000 and back in each period.
// t must not be negative.
func Wave(t, period int) int {
	phase := t % period * 2000 / period
	if phase >= 1000 {
		return -(phase - 1000) * (2000 - phase) / 250
	}
	return phase * (1000 - phase) / 250
}

// noise wanders between 0 and 100 in patches of the given size. x and y must not be negative.
func noise(x, y, width, height int) int {
	col, row, u, v := x/width, y/height, x%width, y%height
	across := func(row int) int { return Chance(col, row, 101)*(width-u) + Chance(col+1, row, 101)*u }
	return (across(row)*(height-v) + across(row+1)*v) / (width * height)
}

// dither turns hundredths into a whole step. It leaves flat bands, and a
// chequered seam between each two.
func dither(hundredths, x, y int) int {
	bayer := [4][4]int{{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}}
	return (max(hundredths, 0) + 26 + 3*bayer[y&3][x&3]) / 100
}

// ramp picks among colours by hundredths of a step.
func ramp(colors []rgb, hundredths, x, y int) rgb {
	return colors[min(dither(hundredths, x, y), len(colors)-1)]
}
