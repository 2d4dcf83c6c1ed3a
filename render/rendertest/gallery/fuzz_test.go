package gallery_test

import (
	"bytes"
	"errors"
	"strings"
	"testing"

	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/render/rendertest/gallery"
	"github.com/multiplane2d/multiplane/software"
)

// FuzzShader asks of any source that it is refused with a place, or else draws the same
// on the kernels as on the plain path.
func FuzzShader(f *testing.F) {
	for _, e := range append(gallery.Effects(), languageCases()...) {
		f.Add(e.Source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		shader, err := render.NewShader(source)
		if err != nil {
			if !errors.Is(err, render.ErrLimit) && !strings.HasPrefix(err.Error(), "bad shader: line ") {
				t.Errorf("the error is %v", err)
			}
			return
		}
		s, err := gallery.Effect{Source: source}.NewStage(3, 2)
		if err != nil || shader.Program() == nil { // The values in its comments may not fit.
			return
		}
		frame, err := s.Next()
		check(t, err)
		got, gotErr := render.Screenshot(software.New(), frame)
		want, wantErr := render.Screenshot(software.Options{Plain: true}.New(), frame)
		if (gotErr == nil) != (wantErr == nil) || gotErr == nil && !bytes.Equal(got.Pix, want.Pix) {
			t.Errorf("the kernels give %v, %v and the plain path %v, %v", got, gotErr, want, wantErr)
		}
	})
}
