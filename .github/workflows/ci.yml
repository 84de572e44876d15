name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    # Ubuntu has Chromium only as a snap.
    container: golang:1.26-bookworm
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run
      - run: make cross-arm64

  # These runners promise no OpenGL 4.1 or WebGPU driver, so the tests that draw skip where there is none.
  desktop:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - run: scripts/install-wgpu.sh
      - run: go vet ./...
      - run: go build -o build/ ./examples/... ./cmd/...
      - run: env -u CI go test -short -timeout 40m ./...
      - run: env -u CI go -C test test -short -timeout 40m ./conformance ./edittest
