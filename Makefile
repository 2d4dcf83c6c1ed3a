# Each target installs the Debian packages that it lacks. ARGS goes to the program.

BUILD_PACKAGES := gcc libc6-dev pkg-config libsdl2-dev libgl-dev libegl1 libgl1-mesa-dri
TEST_PACKAGES := $(BUILD_PACKAGES) xvfb xdotool openbox qemu-user
BENCH_PACKAGES := $(BUILD_PACKAGES) libpixman-1-dev

.PHONY: run test bench lint

run:
	@.ci/need $(BUILD_PACKAGES)
	@echo "The first build compiles the SDL and OpenGL bindings, which takes a minute or two."
	go run ./cmd/multiplane $(or $(ARGS),demo)

test:
	@.ci/need $(TEST_PACKAGES)
	CGO_ENABLED=1 go test ./...
	DISPLAY= WAYLAND_DISPLAY= CGO_ENABLED=0 go test ./...
	CGO_ENABLED=0 go test -tags purego ./software/... ./drawable/...
	CGO_ENABLED=0 GOARCH=arm64 go test -short -exec qemu-aarch64 ./software/...

bench:
	@.ci/need $(BENCH_PACKAGES)
	cd cmd/peerbench && go run . $(ARGS)

lint:
	@.ci/need $(BENCH_PACKAGES)
	.ci/lint
