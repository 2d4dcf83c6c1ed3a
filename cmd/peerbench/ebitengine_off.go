//go:build cgo && !ebitengine

package main

func ebitengine() contender { return contender{} }

func hostChild(_ string, serve func() error) error { return serve() }
