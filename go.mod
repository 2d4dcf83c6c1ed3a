module github.com/multiplane2d/multiplane

go 1.26.0

require (
	github.com/bep/imagemeta v1.2.1
	github.com/go-gl/gl v0.0.0-20231021071112-07e5d0ea2e71
	github.com/go-json-experiment/json v1.27.2
	github.com/go-text/typesetting v0.3.5
	github.com/google/btree v1.1.3
	github.com/klauspost/compress v1.21.0
	github.com/spf13/pflag v1.1.0
	github.com/veandco/go-sdl2 v0.4.39
	golang.org/x/image v0.48.0
	golang.org/x/net v0.64.0
	golang.org/x/sys v0.50.0
	golang.org/x/text v0.44.0
	google.golang.org/grpc v1.85.0
	pgregory.net/rapid v1.3.0
)

require (
	google.golang.org/genproto/googleapis/rpc v0.0.0-20260817212433-ac3dfec99bb1 // indirect
	google.golang.org/protobuf v1.36.12 // indirect
)
