#!/usr/bin/env bash
# Writes the npm package of the engine into a folder, ready for `npm pack` or `npm publish`.
set -euo pipefail

if [[ $# != 1 || $1 == -* ]]; then
    echo "usage: scripts/build-package.sh DIR" >&2
    exit 2
fi
root=$(cd "$(dirname "$0")/.." && pwd)
if [[ -n $(ls -A "$1" 2>/dev/null) && ! -e $1/chaturaji.wasm ]]; then
    echo "error: $1 has other files; name an empty folder" >&2
    exit 1
fi

"$root/scripts/build-wasm.sh"
mkdir -p "$1"
cp "$root"/{wasm/js/*,wasm/target/chaturaji.wasm,src/eval/nnue/*.net,protocol.md,LICENSE} "$1"
