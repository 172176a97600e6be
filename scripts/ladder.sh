#!/usr/bin/env bash
# Plays the matches of a ladder, such as those in docs/strength.md, and prints their results.
#
#   scripts/ladder.sh evaluations|times|searches|levels|objectives [VARIANT...]
#
# CHATURAJI names the program, and CONCURRENCY the games at once. For `searches`, MOVETIME is the seconds
# a turn, and ROUNDS the deals.
set -euo pipefail

program=${CHATURAJI:-chaturaji}

# rung ROUNDS KEYS KEYS [FLAG...]: one seat with the first keys against three with the second.
# Commas part the keys.
rung() {
    local first second
    IFS=, read -ra first <<<"$2"
    IFS=, read -ra second <<<"$3"
    printf '%s | %s | %s\n' "$variant" "$2" "$3"
    "$program" match --engine name=first "${first[@]}" --engine name=second "${second[@]}" \
        --each "cmd=$program" option.Hash=4 timemargin=1000 --variant "$variant" --rounds "$1" \
        --srand 1 --concurrency "${CONCURRENCY:-2}" "${@:4}" | grep -v -e '^second' -e '^engine' -e '^$'
}

evaluations() {
    rung 50 depth=1,option.Evaluator=handmade depth=1,option.Evaluator=points
    rung 50 depth=2,option.Evaluator=handmade depth=1,option.Evaluator=handmade
    rung 50 depth=1 depth=2,option.Evaluator=handmade
    rung 100 depth=2 depth=1
}

times() {
    local rounds=150
    # Without dice the gaps are far wider.
    [[ $variant != diceless && $variant != modern ]] || rounds=10
    rung "$rounds" st=0.001 depth=2
    rung "$rounds" st=0.03 st=0.001
}

# The searches at one table, each also without a part of its selection.
searches() {
    local selfish=option.Opponents=selfish paranoid=option.Opponents=paranoid
    local engines=(
        --engine name=sampling
        --engine name=selfish "$selfish"
        --engine name=plain option.Selective=false
        --engine name=paranoid "$paranoid"
        --engine name=selfish-all-root "$selfish" option.Params=root_width=1000
        --engine name=paranoid-all-root "$paranoid" option.Params=root_width=1000
    )
    if [[ $variant == chaturaji || $variant == cubic ]]; then
        engines+=(--engine name=selfish-all-rolls "$selfish" option.Params=sampled_rolls=10)
    fi
    "$program" match "${engines[@]}" --each "cmd=$program" "st=${MOVETIME:-0.01}" option.Hash=4 \
        timemargin=5000 --variant "$variant" --rounds "${ROUNDS:-12}" --srand 2801 \
        --concurrency "${CONCURRENCY:-2}"
}

levels() {
    local level
    for level in 5 10 15 20; do
        rung 30 "nodes=3000,option.Skill Level=$level" "nodes=3000,option.Skill Level=$((level - 5))"
    done
}

objectives() {
    rung 300 depth=2,option.Objective=win depth=2
}

case ${1-} in
evaluations | times | searches | levels | objectives) ;;
*)
    echo "usage: $0 evaluations|times|searches|levels|objectives [VARIANT...]" >&2
    exit 2
    ;;
esac
table=$1
shift
for variant in "${@:-chaturaji}"; do
    "$table"
done
