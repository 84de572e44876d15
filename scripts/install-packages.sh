#!/usr/bin/env bash
# Usage: install-packages.sh run|hardware|test|webkit|wine|arm64
# Installs the missing system packages with apt. On other systems it names them.
set -euo pipefail
. "$(dirname "$0")/common.sh"

debian="gcc libc6-dev pkg-config xorg-dev libgl1-mesa-dev libegl1 libegl-mesa0 libgl1-mesa-dri"
fedora="gcc pkgconf libX{11,cursor,randr,inerama,i,xf86vm}-devel mesa-libGL-devel mesa-libEGL mesa-dri-drivers"
arch="gcc pkgconf libx11 libx{cursor,randr,inerama,i,xf86vm} mesa"
brew=""
tools="cc"
case ${1:-} in
run) ;;
hardware)
	debian+=" libvulkan1 curl unzip"
	fedora+=" vulkan-loader"
	arch+=" vulkan-icd-loader"
	;;
test)
	debian+=" libvulkan1 mesa-vulkan-drivers xvfb xauth xdotool openbox xserver-xorg-video-dummy x11-utils x11-xkb-utils x11-xserver-utils glslang-tools redis-server curl unzip libasound2-dev"
	debian+=" fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji"
	debian+=" gcc-mingw-w64-x86-64 libwayland-dev libxkbcommon-dev weston vulkan-validationlayers git firefox-esr"
	have chromium || debian+=" chromium"
	fedora+=" vulkan-loader mesa-vulkan-drivers xorg-x11-server-Xvfb xrdb setxkbmap xprop xwininfo xrandr xorg-x11-drv-dummy xdotool openbox chromium firefox glslang redis alsa-lib-devel"
	fedora+=" google-noto-{sans,sans-cjk,color-emoji}-fonts mingw64-gcc wayland-devel libxkbcommon-devel weston vulkan-validation-layers git"
	arch+=" vulkan-icd-loader vulkan-swrast xorg-server-xvfb xorg-{xrdb,setxkbmap,xprop,xwininfo,xrandr,server} xf86-video-dummy xdotool openbox chromium firefox glslang valkey alsa-lib"
	arch+=" noto-fonts noto-fonts-cjk noto-fonts-emoji mingw-w64-gcc wayland libxkbcommon weston vulkan-validation-layers git"
	brew="glslang redis"
	tools+=" glslangValidator redis-server"
	[ "$(uname -s)" != Linux ] || tools+=" Xvfb xdotool openbox xwininfo"
	;;
webkit)
	have apt-get || fail "The tests look for WebKitGTK's MiniBrowser where Debian puts it."
	debian+=" webkit2gtk-driver xvfb xauth xdotool"
	;;
wine)
	debian+=" gcc-mingw-w64-x86-64 wine wine64 xvfb xauth xdotool openbox x11-utils"
	fedora+=" mingw64-gcc wine xorg-x11-server-Xvfb xdotool openbox xprop xwininfo"
	arch+=" mingw-w64-gcc wine xorg-{server-xvfb,xprop,xwininfo} xdotool openbox"
	tools+=" x86_64-w64-mingw32-gcc wine xvfb-run xdotool openbox"
	;;
arm64)
	have apt-get || fail "This cross-build needs Debian. Elsewhere, run go build on an arm64 machine."
	debian+=" gcc-aarch64-linux-gnu libc6-dev-arm64-cross"
	;;
*) fail "usage: $0 run|hardware|test|webkit|wine|arm64" ;;
esac

have go || fail "Warren needs Go $(sed -n 's/^go //p' "$(dirname "$0")/../go.mod") or later: see https://go.dev/doc/install"

install_with_apt() {
	local package missing="" sudo=""
	for package in $debian; do
		dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed || missing+=" $package"
	done
	[ -n "$missing" ] || return 0
	local advice="Install these packages, then try again:$missing"
	if [ "$(id -u)" != 0 ]; then
		have sudo || fail "$advice"
		sudo=sudo
	fi
	echo "Installing with ${sudo:+sudo }apt-get:$missing"
	$sudo apt-get -qq update || echo "Not every package list could be updated; going on with the rest." >&2
	# shellcheck disable=SC2086 # one word a package
	$sudo env DEBIAN_FRONTEND=noninteractive apt-get -qq -y -o DPkg::Lock::Timeout=120 \
		install --no-install-recommends $missing >/dev/null || fail "$advice"
}

name_what_is_missing() {
	local tool missing=""
	for tool in $tools; do
		have "$tool" || missing+=" $tool"
	done
	if [ "$(uname -s)" = Linux ] && ! pkg-config --exists gl x11 xcursor xrandr xinerama xi xxf86vm 2>/dev/null; then
		missing+=" (the X11 and OpenGL headers)"
	fi
	[ -n "$missing" ] || return 0
	echo "Missing:$missing" >&2
	case $(uname -s) in
	Darwin) fail "  xcode-select --install${brew:+; brew install $brew}" ;;
	MINGW* | MSYS*) fail "  pacman -S mingw-w64-ucrt-x86_64-{gcc,glslang}" ;;
	*) fail "  Fedora: dnf install $fedora" "  Arch:   pacman -S $arch" "  Debian's names: $debian" ;;
	esac
}

if have apt-get && have dpkg-query; then
	install_with_apt
else
	name_what_is_missing
fi
