package drawable

import (
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strings"
	"testing"
)

// assembly compiles the registry and render for another processor.
func assembly(t *testing.T, arch string) string {
	if runtime.GOARCH == "wasm" || testing.Short() {
		t.Skip("needs to run the Go compiler")
	}
	build := exec.CommandContext(t.Context(), "go", "build", "-gcflags=-S", ".", "./internal/...", "../render")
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
