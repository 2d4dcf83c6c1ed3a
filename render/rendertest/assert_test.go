package rendertest

import (
	"bytes"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func assertion(t *testing.T, got image.Image, path string, tolerance uint8, updating bool) string {
	t.Helper()
	was := *update
	*update = updating
	defer func() { *update = was }()
	return strings.Join(record(t, func(tb testing.TB) { AssertImageWithin(tb, got, path, tolerance) }).failures, "\n")
}

func written(t *testing.T, img image.Image) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "new folder", "shot.png")
	if failure := assertion(t, img, path, 0, true); failure != "" {
		t.Fatal(failure)
	}
	return path
}

func TestEveryPremultipliedValueSurvivesTheFile(t *testing.T) {
	all := filled(256, 256, black).paint(rect(0, 0, 256, 256), func(x, y int) color.RGBA {
		return color.RGBA{uint8(min(x, y)), 0, uint8(y), uint8(y)}
	})
	AssertImage(t, all.RGBA, written(t, all.RGBA))
}

func TestBoundsNeedNotStartAtZero(t *testing.T) {
	part := numbered(20, 20).SubImage(rect(5, 6, 7, 8))
	AssertImage(t, part, written(t, filled(7, 8, black).paste(0, 0, part)))
}

func TestFailureCountsAndSaves(t *testing.T) {
	expected, actual := filled(10, 8, blue), filled(10, 8, blue).fill(rect(2, 3, 1, 1), color.RGBA{3, 0, 255, 255}).fill(rect(6, 5, 2, 1), red)
	path := written(t, expected)
	failure := assertion(t, actual, path, 2, false)
	for _, want := range []string{path, "3 of 80 pixels differ, within (2,3)-(8,6)", "furthest is (6,5)", "-rendertest.update"} {
		if !strings.Contains(failure, want) {
			t.Fatalf("the failure is %q, want it to say %q", failure, want)
		}
	}
	dir := regexp.MustCompile(`the pictures are in (.*)`).FindStringSubmatch(failure)[1]
	difference := sketch{faint(expected.RGBA)}.fill(rect(2, 3, 1, 1), red).fill(rect(6, 5, 2, 1), red)
	for file, want := range map[string]sketch{
		filepath.Join(dir, "expected.png"): expected, filepath.Join(dir, "actual.png"): actual, filepath.Join(dir, "difference.png"): difference,
		path: expected,
	} {
		if got, err := readPNG(file); err != nil || !bytes.Equal(got.Pix, want.Pix) {
			t.Errorf("%s is not the right picture (%v)", file, err)
		}
	}
	if failure := assertion(t, actual, path, 3, false); !strings.Contains(failure, "2 of 80") {
		t.Errorf("with a tolerance of 3 the failure is %q, want 2 pixels", failure)
	}
}

func TestUpdateRewritesOnlyWhatFails(t *testing.T) {
	path := written(t, filled(2, 2, black))
	for _, c := range []struct{ given, kept color.RGBA }{{color.RGBA{1, 1, 1, 255}, black}, {red, red}} {
		failure := assertion(t, filled(2, 2, c.given), path, 1, true)
		if got, err := readPNG(path); failure != "" || err != nil || got.RGBAAt(0, 0) != c.kept {
			t.Errorf("after updating with %v the file should hold %v: %q, %v", c.given, c.kept, failure, err)
		}
	}
}

func TestFailuresNameTheirCause(t *testing.T) {
	path, dot := written(t, filled(2, 2, red)), filled(1, 1, red)
	pointer := filepath.Join(t.TempDir(), "pointer.png")
	if err := os.WriteFile(pointer, []byte("version https://git-lfs.github.com/spec/v1\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		got        image.Image
		path, says string
	}{
		{dot, path, "is 1x1, want 2x2"},
		{dot, path + ".missing", "does not exist"},
		{dot, pointer, "not a PNG"},
		{nil, path, "empty"},
		{(*image.RGBA)(nil), path, "empty"},
		{&image.RGBA{}, path, "empty"},
	} {
		if failure := assertion(t, c.got, c.path, 0, false); !strings.Contains(failure, c.says) || !strings.Contains(failure, c.path) {
			t.Errorf("the failure is %q, want it to say %q and %q", failure, c.path, c.says)
		}
	}
}
