#!/bin/sh
# Finds the packages that are missing. Usage: setup.sh check|install build|package|test
# `install` installs them on Debian 12. Otherwise, and on any other system, they are listed.
set -eu
action=$1 purpose=$2

has() { command -v "$1"; }
library() { pkg-config --exists "$1"; }
font() { fc-list --quiet "$1"; }
links() { echo 'int main(void) {}' | clang -x c -include stdio.h "$@" - -o /dev/null; }
bundles() { echo "import '$1'" | NODE_PATH=/usr/share/nodejs esbuild --bundle --external:assert; }

missing=
need() {
    package=$1
    shift
    "$@" >/dev/null 2>&1 || missing="$missing $package"
}

need clang links
need libomp-dev links -fopenmp -include omp.h
need cmake has cmake
need ninja-build has ninja
need pkgconf has pkg-config
need ffmpeg has ffmpeg
need libglib2.0-dev library gio-2.0
need libvips-dev library vips
need libinih-dev library inih
need libcjson-dev library libcjson
need libzstd-dev library libzstd
need libsndfile1-dev library sndfile
need libebur128-dev library libebur128
need libpango1.0-dev library pangocairo
need zlib1g-dev library zlib
need libcsv-dev links -include csv.h -lcsv
need libunistring-dev links -include uninorm.h -lunistring
need fonts-noto-core font "Noto Sans Arabic"
need fonts-noto-cjk font "Noto Sans CJK JP"
need fonts-noto-color-emoji font "Noto Color Emoji"
need libsdl2-dev library sdl2
need glslc has glslc
need libvulkan-dev links -include vulkan/vulkan_core.h
need libvulkan-volk-dev links -include volk.h
need lld has wasm-ld
need esbuild has esbuild
need node-d3-dsv bundles d3-dsv
need node-hash.js bundles hash.js
if [ "$purpose" = package ]; then
    need dpkg-dev has dpkg-shlibdeps
    need file has file
fi
if [ "$purpose" = test ]; then
    need libcmocka-dev library cmocka
    need libclang-rt-dev links -fsanitize=address,undefined
    need llvm has "$(clang -print-prog-name=llvm-symbolizer 2>/dev/null)" # names in ASan reports
    need clang-format has clang-format
    need clang-tidy has clang-tidy
    need nodejs has node
    need npm has npm
    need chromium has chromium
    need shellcheck has shellcheck
    need flake8 has flake8
    need xvfb has Xvfb
    need xdotool has xdotool
    need mesa-vulkan-drivers ls /usr/share/vulkan/icd.d/lvp_icd.*
    need vulkan-validationlayers ls /usr/share/vulkan/explicit_layer.d/VkLayer_khronos_validation.json
    need jq has jq
    need zstd has zstd
    need qemu-user has qemu-aarch64
    need groff-base has groff
    need parallel parallel --version
    need locales test -e /usr/share/i18n/locales/de_DE
fi
[ -n "$missing" ] || exit 0

system=$(. /etc/os-release 2>/dev/null && echo "$ID ${VERSION_ID-}") || true
if [ "$action" != install ] || [ "$system" != "debian 12" ]; then
    echo "These are missing, by their Debian names:$missing" >&2
    echo "Install them; on Debian 12, 'make setup' does it." >&2
    exit 1
fi

echo "Installing with apt-get:$missing"
as_root=
[ "$(id -u)" = 0 ] || as_root=sudo
$as_root apt-get update -qq
# shellcheck disable=SC2086 # one word a package
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
