//go:build purego || !(amd64 || arm64)

package coverage

func vectorSets() []*Set { return nil }
