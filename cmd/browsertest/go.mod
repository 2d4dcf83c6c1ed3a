module github.com/multiplane2d/multiplane/cmd/browsertest

go 1.26.0

replace github.com/multiplane2d/multiplane => ../..

require (
	github.com/chromedp/cdproto v0.162.7
	github.com/chromedp/chromedp v0.25.0
	github.com/multiplane2d/multiplane v0.0.0
)

require (
	github.com/go-gl/gl v0.0.0-20231021071112-07e5d0ea2e71 // indirect
	github.com/go-json-experiment/json v1.27.2 // indirect
	github.com/google/btree v1.1.3 // indirect
	github.com/veandco/go-sdl2 v0.4.39 // indirect
	golang.org/x/image v0.48.0 // indirect
	golang.org/x/sys v0.50.0 // indirect
)
