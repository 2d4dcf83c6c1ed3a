module github.com/multiplane2d/multiplane/cmd/peerbench

go 1.26.0

replace github.com/multiplane2d/multiplane => ../..

require (
	github.com/go-gl/gl v0.0.0-20231021071112-07e5d0ea2e71
	github.com/hajimehoshi/ebiten/v2 v2.8.8
	github.com/klauspost/cpuid/v2 v2.4.2
	github.com/multiplane2d/multiplane v0.0.0
	github.com/spf13/pflag v1.1.0
)

require (
	github.com/bep/imagemeta v1.2.1 // indirect
	github.com/ebitengine/gomobile v0.0.0-20240911145611-4856209ac325 // indirect
	github.com/ebitengine/hideconsole v1.0.0 // indirect
	github.com/ebitengine/purego v0.8.0 // indirect
	github.com/go-json-experiment/json v1.27.2 // indirect
	github.com/go-text/typesetting v0.3.5 // indirect
	github.com/google/btree v1.1.3 // indirect
	github.com/jezek/xgb v1.1.1 // indirect
	github.com/klauspost/compress v1.21.0 // indirect
	github.com/veandco/go-sdl2 v0.4.39 // indirect
	golang.org/x/image v0.48.0 // indirect
	golang.org/x/net v0.64.0 // indirect
	golang.org/x/sync v0.25.0 // indirect
	golang.org/x/sys v0.50.0 // indirect
	golang.org/x/text v0.44.0 // indirect
)
