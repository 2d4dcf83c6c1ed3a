package render_test

import (
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/multiplane2d/multiplane/render"
)

func TestBlendNames(t *testing.T) {
	for mode := range render.Blend(render.BlendCount) {
		var back render.Blend
		text, err := mode.MarshalText()
		if err := errors.Join(err, back.UnmarshalText(text)); err != nil || back != mode {
			t.Errorf("mode %d is %q, which reads back as %d (%v)", mode, text, back, err)
		}
	}
	if got := render.ColorDodge.String() + " " + render.CopyAlpha.String() + " " + render.Blend(200).String(); got != "color-dodge copy-alpha Blend(200)" {
		t.Errorf("the names are %q", got)
	}
	mode := render.Add
	if err := mode.UnmarshalText([]byte("burn")); err == nil || !strings.Contains(err.Error(), "linear-burn") || mode != render.Add {
		t.Errorf("an unknown name gave %v and left %v, want the list of names and add", err, mode)
	}
}

func TestCheckNamesWhatIsMissing(t *testing.T) {
	f := &render.Frame{Passes: make([]render.Pass, 1), Requires: render.CapTransforms | render.CapTargets | render.CapTurnedClips | 1<<40}
	if err := f.Check(f.Requires); err != nil {
		t.Error(err)
	}
	err := f.Check(render.CapTransforms)
	if want := "missing capability: targets, turned-clips, 0x10000000000"; !errors.Is(err, render.ErrUnsupported) || err.Error() != want {
		t.Errorf("the error is %v, want %s", err, want)
	}
}

func TestSizeLimits(t *testing.T) {
	for _, c := range []struct {
		width, height int
		image, output string // what the error says, if there is one
	}{
		{0, 0, "", ""},
		{16384, 8192, "", ""},
		{16384, 8193, "134217728 pixels", ""},
		{1, 16385, "", "16384 a side"},
		{32767, 1, "", "16384 a side"},
		{32768, 1, "32767 a side", "16384 a side"},
		{math.MaxInt, math.MaxInt, "32767 a side", "16384 a side"},
		{1, -1, "negative", "negative"},
	} {
		check := func(err error, says string) {
			if (err == nil) != (says == "") || err != nil && (!strings.Contains(err.Error(), says) || errors.Is(err, render.ErrLimit) == (says == "negative")) {
				t.Errorf("%dx%d gave %v, want %q", c.width, c.height, err, says)
			}
		}
		check(render.CheckImageSize(c.width, c.height), c.image)
		check(render.CheckOutputSize(c.width, c.height), c.output)
	}
}
