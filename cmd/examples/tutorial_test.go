//go:build !js

package examples

import (
	"testing"

	"github.com/multiplane2d/multiplane/cmd/internal/tutorial"
)

func TestTutorialWithoutCgo(t *testing.T) { tutorial.Follow(t, "../..", "CGO_ENABLED=0") }
