# run and test first install what they lack. The other targets are listed by `make help`.

MODULES := $(patsubst %/go.mod,%,$(wildcard ./go.mod */go.mod bench/*/go.mod bench/*/*/go.mod))
# The peers under bench/ are other engines' programs: only their own benchmark builds them.
OWN_MODULES := $(filter-out bench/%,$(MODULES))
EXAMPLES := $(dir $(wildcard ./examples/*/main.go))
# The packages that start goroutines or pass memory to a driver.
RACE_PACKAGES := . ./adaptor/... ./app/... ./internal/jobs/... ./internal/device/...
# Go's cache of results knows nothing of drivers, nor of the programs that tests build.
TEST_FLAGS := -count=1 -timeout 20m

.PHONY: run test setup lint cross cross-arm64 test-windows web thumbnails conformance-web conformance-webkit hardware bench soak help

run: ## play the bunnymark; ARGS="-backend gpu" passes flags
	@scripts/install-packages.sh run
	@scripts/run-bunnymark.sh $(ARGS)

setup: ## install all that the tests need
	@scripts/install-packages.sh test
	@scripts/install-wgpu.sh

test: setup ## run every test; on Linux a missing driver, browser or tool is a failure
	@for module in $(OWN_MODULES); do echo "go test $$module/..."; go -C $$module test $(TEST_FLAGS) ./... || exit; done
	go test $(TEST_FLAGS) -race -short $(RACE_PACKAGES)
	go -C test test $(TEST_FLAGS) -race -run Workers ./edittest
	go -C shaderbuild run .

lint: ## build, vet and lint
	@scripts/install-packages.sh run
	@scripts/lint.sh $(OWN_MODULES)

cross: ## check that the examples compile for the browser, Wayland and Windows, and WebGPU for macOS (needs Linux)
	@scripts/install-packages.sh test
	GOOS=js GOARCH=wasm go vet ./app/... $(EXAMPLES)
	GOOS=darwin GOARCH=arm64 go build ./adaptor/gpu ./adaptor/gl/internal/headless
	go vet -tags wayland ./app
	go -C test vet -tags wine ./app
	go -C test vet -tags thumbnails ./web
	CGO_ENABLED=1 GOOS=windows GOARCH=amd64 CC=x86_64-w64-mingw32-gcc go build -o build/windows/ ./examples/bunnymark

cross-arm64: ## build the bunnymark for linux/arm64 into build/arm64 (needs Debian)
	@scripts/cross-arm64.sh ./examples/bunnymark

test-windows: ## run the bunnymark, the core conformance cases and window tests under Wine (needs Linux)
	@scripts/test-windows.sh

web: ## build a gallery of the examples into build/web and serve it; ARGS="-addr 127.0.0.1:9000" passes flags
	go run ./cmd/web -serve $(ARGS) $(EXAMPLES)

thumbnails: setup ## take the gallery's pictures of the examples anew
	go -C test test -count=1 -timeout 0 -tags thumbnails -run Thumbnails ./web

conformance-web: setup ## run every conformance group in Chromium and Firefox, on WebGL 2 and on WebGPU
	go -C test test -count=1 -timeout 0 -v -run InABrowser ./conformance -groups .

conformance-webkit: ## run every conformance group, the loader and the adaptor in WebKitGTK (needs Debian)
	@scripts/install-packages.sh webkit
	go -C test test -count=1 -timeout 0 -v -run InABrowser ./conformance -groups . -browsers webkit
	go -C test test -count=1 -v -run OtherBrowsers ./web -browsers webkit
	go -C test test -count=1 -v -run Browser ./adaptors -browsers webkit

hardware: ## check and time this machine's GPU, with a program that can be copied to others; ARGS="-quick" passes flags
	@scripts/install-packages.sh hardware
	@scripts/install-wgpu.sh
	go run ./cmd/hardware/pack build/hardware/warren-hardware$(shell go env GOEXE)
	build/hardware/warren-hardware -out build/hardware $(ARGS)

bench: setup ## time Warren beside PixiJS and Ebitengine (Linux); ARGS="-only cpu" picks tables
	@scripts/bench.sh $(ARGS)

soak: setup ## 100,000 frames of random edits on both back ends, then 40,000 frames against fresh scenes, then the laws on 100,000 scenes
	WARREN_DEBUG=1 go -C test test -timeout 0 -v -run Soak ./edittest -soak 100000
	go -C test test -timeout 0 -run 'Edits|Alone' ./edittest -seeds 500 -frames 80 -burst 200 -rounds 20
	go -C test test -timeout 0 -v ./laws -scenes 100000

help: ## list the targets
	@sed -n 's/^\([a-z0-9-]*\):.*## /\1\t/p' $(MAKEFILE_LIST) | expand -t 20
