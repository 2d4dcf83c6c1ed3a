package geom

import (
	"math"
	"testing"
)

func TestTurn(t *testing.T) {
	for degrees := -800.0; degrees < 800; degrees += 0.37 {
		sin, cos := math.Sincos(degrees * math.Pi / 180)
		if m := Turn(degrees); math.Abs(m.XX-cos)+math.Abs(m.YX-sin) > 1e-13 || m.YY != m.XX || m.XY != -m.YX {
			t.Fatalf("Turn(%v) = %v, want cosine %v and sine %v", degrees, m, cos, sin)
		}
	}
	for _, degrees := range []float64{90, -270, 450, 90 + 360*1e12} {
		if m := Turn(degrees); m != (Matrix{XY: -1, YX: 1}) {
			t.Errorf("Turn(%v) = %v, want an exact quarter turn", degrees, m)
		}
	}
}
