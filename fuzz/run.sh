#!/usr/bin/env bash
# Fuzzes the parsers, each from samples of the tests. It needs `cargo install --locked cargo-fuzz`.
#
#   fuzz/run.sh SECONDS [TARGET...]
set -euo pipefail
cd "$(dirname "$0")/.."

seconds=${1:?usage: $0 SECONDS [TARGET...]}
shift
targets=("$@")
(($#)) || mapfile -t targets < <(cargo fuzz list)

# Prints the samples of a target, one a line, with ~ for a line break.
samples() {
    case $1 in
    commands) sed -n 's/^> //p' protocol.md ;;
    replies) sed -n 's/^< //p' protocol.md | sed 's/…/1/g' ;;
    fen) sed -n 's/^> position fen //p' protocol.md docs/rules.md | sed 'p; s/$/ roll 35; id "a"; hmvc 0;/; p; s/.*/fen,roll~"&",/' ;;
    fen4) tr -d '\n' <tests/pgn4/clocks.pgn4 | grep -o 'R-0[^"]*' ;;
    records)
        head -n 20 tests/referee/samples/match.pgn tests/review/samples/annotated.pgn | tr '\n' '~'
        # shellcheck disable=SC2016
        printf '\n%s\n' 'Title~1. 55:a2-a3?! $14 {a} (55:b2b3 (c2c3) b7c7) ; b~b7c7 1-0'
        ;;
    pgn4)
        tr '\n' '~' <tests/pgn4/clocks.pgn4
        printf '\n%s\n' '1. f5-f6 ( .. e5-e6 .. R ) .. T {a} .. Nj11-i9'
        ;;
    net) echo CHATRNET ;;
    esac
}

# The code has no unsafe, so no sanitiser is needed, and with it no nightly compiler.
for target in "${targets[@]}"; do
    mkdir -p "fuzz/corpus/$target"
    samples "$target" | while IFS= read -r sample; do
        tr '~' '\n' <<<"$sample" >"fuzz/corpus/$target/$(cksum <<<"$sample" | cut -d ' ' -f 1)"
    done
    cargo fuzz run --sanitizer none "$target" -- -max_total_time="$seconds" -timeout=20 -rss_limit_mb=512
done
