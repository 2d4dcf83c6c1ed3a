//go:build cgo

package window_test

import (
	"fmt"
	"testing"

	"github.com/multiplane2d/multiplane/engine/window"
	"github.com/multiplane2d/multiplane/render/testenv"
)

func TestContextsInParallel(t *testing.T) {
	for i := range 6 {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			t.Parallel()
			for range 3 {
				c, err := window.NewOffscreenContext()
				if err != nil {
					testenv.Missing(t, err.Error())
				}
				if err := c.MakeCurrent(); err != nil {
					t.Error(err)
				}
				for range 2 {
					if err := c.Close(); err != nil {
						t.Error(err)
					}
				}
				if c.MakeCurrent() == nil {
					t.Error("a closed context was made current")
				}
			}
		})
	}
}
