# Each target installs the Debian packages that it lacks. ARGS goes to the program.

BUILD_PACKAGES := gcc libc6-dev pkg-config libsdl2-dev libgl-dev libegl1 libgl1-mesa-dri
BENCH_PACKAGES := $(BUILD_PACKAGES) libpixman-1-dev
TEST_PACKAGES := $(BENCH_PACKAGES) xvfb xdotool openbox weston libdecor-0-plugin-1-cairo libgles2 glslang-tools libfribidi-bin qemu-user chromium
PORTABILITY_PACKAGES := $(TEST_PACKAGES) git gcc-mingw-w64-x86-64-win32 $(if $(shell command -v node),,nodejs)

PURE_GO := DISPLAY= WAYLAND_DISPLAY= CGO_ENABLED=0
# The packages that start goroutines, or that a game may call from several.
CONCURRENT := ./drawable ./drawable/text ./software ./engine ./engine/channel ./engine/remote/... ./engine/scene
# These tests take longest under -race, so only make soak runs them that way.
SLOW_RACES := TestBlurIsWithin8|TestZoomingLeavesNoPile|TestHistoryEqualsPlainSystem|TestMemoryFallsBack|TestConformance|TestSuite|TestMutatedScenes
PLATFORMS := windows/amd64 darwin/arm64 linux/arm64 linux/386 js/wasm
TRIALS := ./cmd/internal/trials

# Mesa's llvmpipe can free a fence that one of its own threads is still signalling, which on a
# busy machine now and then crashes a test. With no threads it cannot.
test soak portability: export LP_NUM_THREADS := 0

.PHONY: run web test-packages test soak fuzz portability bench lint

run:
	@.ci/need $(BUILD_PACKAGES)
	@echo "The first build compiles the SDL and OpenGL bindings, which takes a minute or two."
	go run ./cmd/multiplane $(or $(ARGS),demo)

web:
	CGO_ENABLED=0 go run ./cmd/multiplane web ./cmd/multiplane/internal/webdemo --serve --title Multiplane $(ARGS)

test-packages:
	@.ci/need $(TEST_PACKAGES)

# The tests of opengl take longest, so they start first and the others run beside them.
# The tag nogl leaves out the tests that would compile the bindings again for -race.
# The browser's tests build programs as they run, so go test cannot tell when their result is stale.
test: test-packages
	CGO_ENABLED=1 go test -timeout 30m ./opengl ./...
	$(PURE_GO) go test -short ./...
	$(PURE_GO) go test -short -tags purego ./software/... ./drawable ./drawable/internal/...
	$(PURE_GO) GOARCH=arm64 go test -short -exec qemu-aarch64 ./software/...
	CGO_ENABLED=1 go test -race -short -tags nogl -skip '$(SLOW_RACES)' $(CONCURRENT)
	CGO_ENABLED=1 go -C cmd/peerbench test ./...
	go -C software/internal/kernel/gen test ./...
	go -C cmd/browsertest test -count=1 -timeout 30m ./...

soak: test-packages
	CGO_ENABLED=1 go test -count=1 -timeout 1h -v -run Soak $(TRIALS) -soak.frames 100000
	CGO_ENABLED=1 go test -count=1 -timeout 1h -race -short -run 'Soak|Scaling' $(TRIALS)
	CGO_ENABLED=1 go test -count=1 -timeout 1h -race -short $(CONCURRENT) ./engine/... ./opengl/...

fuzz:
	@for file in $$(grep -rl --include='*_test.go' '^func Fuzz' .); do \
		for target in $$(sed -n 's/^func \(Fuzz[A-Za-z]*\)(.*/\1/p' $$file); do \
			$(PURE_GO) go test -run '^$$' -fuzz "^$$target\$$" -fuzztime $(or $(FUZZTIME),5m) -fuzzminimizetime 1x $$(dirname $$file) || exit; \
		done; \
	done

# Under Node, the tests that need a browser or another program skip, even in CI.
portability:
	@.ci/need $(PORTABILITY_PACKAGES)
	.ci/cross $(PLATFORMS)
	$(PURE_GO) GOARCH=386 go test -short ./...
	CI= $(PURE_GO) GOOS=js GOARCH=wasm go test -short -exec "$$(go env GOROOT)/lib/wasm/go_js_wasm_exec" ./...
	CGO_ENABLED=1 GOOS=windows GOARCH=amd64 CC=x86_64-w64-mingw32-gcc-win32 go build -tags static -o /dev/null ./cmd/multiplane
	go test -count=1 -timeout 1h -v -run Installing $(TRIALS) -install

bench:
	@.ci/need $(BENCH_PACKAGES)
	cd cmd/peerbench && go run . $(ARGS)

lint:
	@.ci/need $(BENCH_PACKAGES)
	.ci/lint
