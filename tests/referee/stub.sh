#!/bin/sh
# An engine that speaks the least of the protocol, always passes, and misbehaves on request.
#
#     sh stub.sh [FAULT [once]]
#
# With `once`, only the first process in this directory to reach the fault commits it.

fault=${1:-none}
once=${2:-}

has() {
    [ "$fault" = "$1" ] && { [ -z "$once" ] || mkdir committed 2>/dev/null; }
}

# Prints 8 MiB with no line end.
megabytes() {
    text=xxxxxxxxxxxxxxxx
    while [ ${#text} -lt 65536 ]; do text=$text$text; done
    count=0
    while [ $((count += 1)) -le 128 ]; do printf %s "$text"; done
}

forever() {
    text=$1
    while [ ${#text} -lt 30000 ]; do text=$text$text; done
    while printf '%s%b' "$text" "$2"; do :; done
}

think() {
    has crash && echo 'the stub gives up' >&2 && exit 3
    has noisy-crash && megabytes >&2 && echo 'the stub gives up' >&2 && exit 3
    has noisy && megabytes >&2
    has hang && sleep 600
    has late && sleep 5
    has illegal && echo 'bestmove a1a8' && return
    has nonsense && echo 'bestmove e4' && return
    has no-turn && echo 'bestmove (none)' && return
    has wrong-die && [ "$dice" != '3 5' ] && echo 'bestmove a2a3' && return
    has endless-line && forever x ''
    has blank-flood && forever ' ' '\n'
    has flood && forever 'info string ' '\n'
    # All that is started from here holds the pipe `alive` open, and no polite signal ends it.
    has linger && trap '' HUP INT TERM && { sh -c 'echo started; sleep 600' >alive & wait; }
    case $1 in *3600000*) has no-stop && sleep 600 ;; esac
    printf 'a banner \377\r\ninfo depth 1\r\nbestmove 0000\r\n'
    has twice && echo 'bestmove a1a8'
}

has stillborn && echo 'libstub.so is missing' >&2 && exit 127

while read -r word rest; do
    case $word in
    uci)
        has mute && echo 'still loading' >&2 && continue
        echo 'id name Stub'
        echo 'option name Style type combo default calm var calm var wild'
        echo 'option name Notes type string default <empty>'
        [ "$fault" = late ] && echo 'option name UCI_Variant type combo default chaturaji var chaturaji var modern'
        echo uciok
        has deaf && sleep 600
        ;;
    isready) has unready || echo readyok ;;
    setoption) has picky && echo 'info string error no style today' ;;
    position) has slow-set-up && sleep 4 ;;
    roll) dice=$rest ;;
    go) think "$rest" ;;
    quit) has no-quit || exit 0 ;;
    esac
done
