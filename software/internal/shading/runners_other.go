//go:build purego || !(amd64 || arm64)

package shading

func vectorRunner(string) (runner, bool) { return runner{}, false }
