#!/bin/sh
# The README's learning curve: sh benchmarks/curve.sh wikispeedia.mcbi
gold=$(dirname "$0")/../corpora/gold
exec mcbi evaluate "$1" --runs 20 --rounds 20 --per-round 20 \
    --gold "$gold/countries.txt" --gold "$gold/languages.txt" --gold "$gold/demonyms.txt" \
    --strategy auto --strategy rocchio --strategy teach --strategy mcbi --strategy random \
    --plot "$(dirname "$0")/../docs/images/learning-curve.svg" --force
