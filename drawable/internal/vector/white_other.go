//go:build !amd64 || purego

package vector

import "github.com/multiplane2d/multiplane/render"

func whiteRowsWide([]render.Pixel, int, []int32, int, int) bool { return false }
