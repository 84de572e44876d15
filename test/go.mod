module github.com/warren2d/warren/test

go 1.26.0

require (
	github.com/chromedp/cdproto v0.160.1
	github.com/chromedp/chromedp v0.24.0
	github.com/ebitengine/purego v0.11.3 // indirect
	github.com/go-gl/gl v0.0.0-20231021071112-07e5d0ea2e71 // indirect
	github.com/go-gl/mathgl v1.2.0
	github.com/go-text/typesetting v0.3.5 // indirect
	github.com/warren2d/warren v0.0.0
	golang.org/x/image v0.48.0
	golang.org/x/text v0.45.0 // indirect
)

require (
	github.com/ebitengine/oto/v3 v3.4.0
	github.com/go-gl/glfw/v3.3/glfw v0.0.0-20260823155953-d41da22a9587
	github.com/hajimehoshi/go-mp3 v0.3.4
)

require (
	github.com/go-json-experiment/json v0.0.0-20260213210345-44df1a37e875 // indirect
	golang.org/x/sys v0.50.0 // indirect
)

replace github.com/warren2d/warren => ../
