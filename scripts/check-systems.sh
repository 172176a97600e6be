#!/usr/bin/env bash
# Checks the systems and browsers that .ci/run does not. It needs Debian on x86-64 with Rust, Node and micromamba,
# and installs the rest: Debian's packages as root, and the others under target/systems.
set -euo pipefail
cd "$(dirname "$0")/.."

usage() {
    cat >&2 <<'TEXT'
usage: scripts/check-systems.sh [PART...]     with no PART, all of them
  builds     checks the program, its tests and its benchmarks for Windows and macOS; nothing is run
  arm        builds for ARM Linux with the oldest Rust, and runs the engine's tests and bench under qemu-user
  browsers   plays the site in Firefox, in the oldest Firefox that it supports, and in WebKit
TEXT
    exit 2
}

home=$PWD/target/systems

debian() {
    dpkg --status "$@" &>/dev/null && return
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

# Takes a folder and its packages.
conda_forge() {
    [[ -d $1/bin ]] || micromamba create --yes --channel conda-forge --prefix "$@"
}

builds() {
    local targets=(x86_64-pc-windows-msvc aarch64-apple-darwin)
    conda_forge "$home/rust" rust=1.96.0 "${targets[@]/#/rust-std-}"
    PATH=$home/rust/bin:$PATH
    rustc --version
    cargo clippy --locked --all-targets --target-dir "$home/builds" "${targets[@]/#/--target=}" -- -D warnings
}

arm() {
    local target=aarch64-unknown-linux-gnu oldest
    oldest=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
    debian qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross
    conda_forge "$home/rust-$oldest" "rust=$oldest" "rust-std-$target"
    PATH=$home/rust-$oldest/bin:$PATH
    rustc --version
    qemu-aarch64 --version | head -n 1
    export CARGO_TARGET_DIR=$home/arm QEMU_LD_PREFIX=/usr/aarch64-linux-gnu
    export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
    export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER=qemu-aarch64

    # An emulated test cannot start an ARM program by itself.
    export CHATURAJI=$home/chaturaji-arm CHATURAJI_WRAPPER=$home/chaturaji-arm
    printf '#!/bin/sh\nexec qemu-aarch64 "%s" "$@"\n' "$home/arm/$target/debug/chaturaji" >"$CHATURAJI"
    chmod +x "$CHATURAJI"
    # The tests of resources would measure the emulator's threads and memory.
    cargo test --locked --target "$target" --lib --test engine --no-fail-fast -- --skip resources::
    .ci/steps/bench
}

browsers() {
    debian firefox-esr libdbus-glib-1-2 webkit2gtk-driver xvfb xauth fonts-liberation
    conda_forge "$home/geckodriver" geckodriver
    conda_forge "$home/firefox" firefox=115
    conda_forge "$PWD/wasm/tools" rust=1.96.0 rust-std-wasm32-unknown-unknown=1.96.0 binaryen=121 actionlint
    rm -rf "$home/site"
    scripts/build-site.sh "$home/site"
    cd tests/browser
    npm ci --no-audit --no-fund
    export SITE=$home/site PATH=$home/geckodriver/bin:$PATH
    FIREFOX=$(command -v firefox-esr) npm run others
    FIREFOX=$home/firefox/bin/FirefoxApp/firefox npm run others
    xvfb-run --auto-servernum npm run others
}

(($# > 0)) || set -- builds arm browsers
for part; do
    [[ $part =~ ^(builds|arm|browsers)$ ]] || usage
done
mkdir -p "$home"
for part; do
    printf '\n== %s (%d s)\n' "$part" "$SECONDS"
    ("$part")
done
printf '\n== all passed (%d s)\n' "$SECONDS"
