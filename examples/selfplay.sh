#!/usr/bin/env bash
# Has the engine play one whole game against itself, and prints each turn and the result.
#
#   examples/selfplay.sh [ENGINE [VARIANT [LIMIT]]]
#   examples/selfplay.sh target/release/chaturaji cubic "movetime 100"
#
# The script knows no rules: the engine throws the dice, plays the turns and says when it is over.
set -euo pipefail

engine=${1:-chaturaji}
variant=${2:-chaturaji}
limit=${3:-depth 2}

# Two named pipes, since the bash of macOS has no coproc.
pipes=$(mktemp -d)
trap 'rm -r "$pipes"' EXIT
mkfifo "$pipes/commands" "$pipes/replies"
"$engine" <"$pipes/commands" >"$pipes/replies" &
exec 3>"$pipes/commands" 4<"$pipes/replies"

send() {
    printf '%s\n' "$@" >&3
}

send "setoption name UCI_Variant value $variant" status
dice=
while read -r word rest <&4; do
    case "$word $rest" in
    "info string error "*)
        echo "${rest#string }" >&2
        exit 1
        ;;
    "status playing "*)
        read -r _ _ seat _ <<<"$rest"
        send "go $limit"
        ;;
    "roll "*)
        dice="${rest// /}:"
        ;;
    "bestmove "*)
        echo "$seat $dice$rest"
        send "play best" status
        ;;
    "status over "*)
        echo "$rest"
        send quit
        wait
        exit 0
        ;;
    esac
done
echo "error: the engine stopped before the game was over" >&2
exit 1
