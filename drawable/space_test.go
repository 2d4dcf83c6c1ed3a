package drawable

import (
	"math"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strings"
	"testing"
)

func TestTurn(t *testing.T) {
	for degrees := -800.0; degrees < 800; degrees += 0.37 {
		sin, cos := math.Sincos(degrees * math.Pi / 180)
		if m := turn(degrees); math.Abs(m.xx-cos)+math.Abs(m.yx-sin) > 1e-13 || m.yy != m.xx || m.xy != -m.yx {
			t.Fatalf("turn(%v) = %v, want cosine %v and sine %v", degrees, m, cos, sin)
		}
	}
	for _, degrees := range []float64{90, -270, 450, 90 + 360*1e12} {
		if m := turn(degrees); m != (matrix{xy: -1, yx: 1}) {
			t.Errorf("turn(%v) = %v, want an exact quarter turn", degrees, m)
		}
	}
}

// assembly compiles this package and render for another processor.
func assembly(t *testing.T, arch string) string {
	if runtime.GOARCH == "wasm" || testing.Short() {
		t.Skip("needs to run the Go compiler")
	}
	build := exec.CommandContext(t.Context(), "go", "build", "-gcflags=-S", ".", "../render")
	build.Env = append(os.Environ(), "GOOS=linux", "GOARCH="+arch, "CGO_ENABLED=0")
	out, err := build.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%.2000s", err, out)
	}
	return string(out)
}

// On arm64 the compiler fuses a product and a sum wherever Go allows it, and the
// result rounds differently from that of processors on which it does not.
func TestNoFusedMultiplyAdd(t *testing.T) {
	code := assembly(t, "arm64")
	if !strings.Contains(code, "\tFMULD\t") {
		t.Fatal("the listing has no floating-point code")
	}
	for _, fused := range regexp.MustCompile(`\(\S+\)\tFN?M(ADD|SUB)[DS]\t`).FindAllString(code, -1) {
		t.Errorf("wrap the product in float64(): %s", fused)
	}
}

func TestBuildsFor32Bits(t *testing.T) {
	if !strings.Contains(assembly(t, "386"), "drawable.(*System).Frame") {
		t.Error("the package was not compiled")
	}
}
