# shellcheck shell=bash
# What ./dev and the scripts behind it share. Source it from the project's root.

# shellcheck disable=SC2034
jobs=${JOBS:-$(getconf _NPROCESSORS_ONLN)}

# Each is a Debian package, and how to tell on any system that what it provides is there.
build_needs=(
    "build-essential program c++" "cmake program cmake" "ninja-build program ninja" "pkg-config program pkg-config"
    "libyaml-dev library yaml-0.1" "libassimp-dev library assimp" "libjansson-dev library jansson"
    "esbuild program esbuild"
    "libstb-dev library stb" "libcmocka-dev library cmocka" "librecast-dev header recastnavigation/Recast.h"
    "libzstd-dev library libzstd" "libcivetweb-dev header civetweb.h" "libexpat1-dev library expat" "zlib1g-dev library zlib"
)

say() {
    echo "dev: $*" >&2
}

has() {
    case $1 in
    program) command -v "$2" ;;
    library) pkg-config --exists "$2" ;;
    header) echo "#include <$2>" | c++ -E -x c++ - ;;
    file) test -e "$2" ;;
    esac >/dev/null 2>&1
}

# Runs a command, and shows its output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) && return
    echo "$output" >&2
    return 1
}

install_packages() {
    local as_root=()
    if ! has program apt-get; then
        say "install your system's equivalents of these Debian packages, then try again: $*"
        exit 2
    elif ((EUID != 0)); then
        has program sudo || { say "run this as root, then try again: apt-get install $*" && exit 2; }
        as_root=(sudo)
    fi
    say "installing $*"
    # One unreachable source need not stop the packages that are wanted here.
    quietly "${as_root[@]}" apt-get update || true
    quietly "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "$@"
}

require() {
    local need package kind name missing=()
    for need in "$@"; do
        read -r package kind name <<<"$need"
        has "$kind" "$name" || missing+=("$package")
    done
    ((${#missing[@]} == 0)) || install_packages "${missing[@]}"
}

configure() {
    local needs=("${build_needs[@]}")
    # Pictures fall back on a plain font, so other systems can do without this one.
    has program apt-get && needs+=("fonts-dejavu-core file /usr/share/fonts/truetype/dejavu/DejaVuSans.ttf")
    require "${needs[@]}"
    quietly cmake --preset "$@"
}
