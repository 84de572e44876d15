#!/usr/bin/env bash
# Builds the bunnymark, the conformance test and the window tests' program for Windows into build/windows,
# and runs them on OpenGL under Wine, with a display and a prefix of their own.
set -euo pipefail
cd "$(dirname "$0")/.."
. scripts/common.sh
scripts/install-packages.sh wine

out=build/windows
compiler=x86_64-w64-mingw32-gcc
go_for_windows() { CGO_ENABLED=1 GOOS=windows GOARCH=amd64 CC=$compiler go "$@"; }
go_for_windows build -o $out/ ./examples/bunnymark
go_for_windows -C test build -o ../$out/ ./app/puppet
go_for_windows -C test test -c -vet=off -o ../$out/conformance.exe ./conformance

WINEPREFIX=$(cache_dir)/wine
export WINEPREFIX WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe=" CI=true
mkdir -p "$WINEPREFIX"

# A Wine server is tied to its display, so each run waits for its own to end.
windows() {
	# shellcheck disable=SC2016 # the inner shell expands them
	xvfb-run -a -s '-screen 0 1280x800x24' sh -c 'wine "$@"; status=$?; wineserver -w; exit $status' sh "$@"
}

system=$WINEPREFIX/drive_c/windows/system32
[ -d "$system" ] || windows wineboot --init
# Go's runtime needs this library of Windows 10, which Debian 12's Wine lacks.
[ -e "$system/bcryptprimitives.dll" ] || $compiler -shared -o "$system/bcryptprimitives.dll" scripts/testdata/processprng.c -ladvapi32

rm -f $out/bunnymark.png
windows $out/bunnymark.exe -backend gl -frames 60 -screenshot $out/bunnymark.png
[ -s $out/bunnymark.png ] || fail "The bunnymark saved no picture."
echo "The bunnymark ran in a window. Its last frame is in $out/bunnymark.png"

windows $out/conformance.exe -test.v -test.run 'TestEveryCaseMatchesPixiJS/^gl$/./^core$' >$out/conformance.log ||
	fail "$(grep -v -e '=== RUN' -e '--- PASS' $out/conformance.log)"
passed=$(grep -c -e '--- PASS: .*/core/' $out/conformance.log) || fail "No core case ran: see $out/conformance.log"
echo "$passed runs of the core cases passed, with the atlas and without."

go -C test test -count=1 -tags wine -v -run UnderWine ./app
