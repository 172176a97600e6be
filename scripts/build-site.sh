#!/usr/bin/env bash
# Writes the board as a static site into a folder. It works from any path of any host.
set -euo pipefail

if [[ $# != 1 || $1 == -* ]]; then
    echo "usage: scripts/build-site.sh DIR" >&2
    exit 2
fi
root=$(cd "$(dirname "$0")/.." && pwd)
if [[ -e $1/index.html && ! -e $1/site/chaturaji.wasm ]]; then
    echo "error: $1 holds another site, which would be overwritten" >&2
    exit 1
fi

digest() {
    shasum -a 256 | cut -d ' ' -f 1
}

"$root/scripts/build-wasm.sh"
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
mkdir "$stage/site"
(
    cd "$stage"
    cp "$root"/web/*.{js,css,svg} "$root/web/site/manifest.json" .
    cp "$root"/{web/site/*.{js,png},wasm/js/runtime.js,wasm/target/chaturaji.wasm} site
    rm types.js site/sw.js
    echo 'export { host } from "./site/host.js";' >host.js
    sed "/<meta charset/r $root/web/site/head.html" "$root/web/index.html" >index.html

    entries=()
    for name in default modern; do
        net=$root/src/eval/nnue/$name.net
        sum=$(digest <"$net")
        file=$name-${sum:0:12}.net
        cp "$net" "site/$file"
        entries+=("\"$name\": {\"file\": \"$file\", \"bytes\": $(($(wc -c <"$net"))), \"sha256\": \"$sum\"}")
    done
    printf '{%s, %s}\n' "${entries[@]}" >site/nets.json

    files=(*.* site/*.{js,json,png,wasm})
    {
        echo "const VERSION = \"$(cat "${files[@]}" "$root/web/site/sw.js" | digest)\";"
        echo "const FILES = [$(printf '"%s", ' "${files[@]}")];"
        cat "$root/web/site/sw.js"
    } >sw.js
)
mkdir -p "$1"
cp -R "$stage"/* "$1"
