#!/usr/bin/env bash
# Makes bookbuilder/catalog/press.icc. It needs Debian's argyll and icc-profiles-free.
set -euo pipefail
made="$(cd "$(dirname "$0")/.." && pwd)/bookbuilder/catalog/press.icc"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp /usr/share/color/icc/TR003.ti3 "$work/press.ti3"
# At most 240% of ink, which is IngramSpark's limit.
colprof -qm -l240 -L100 -kr -D "bookbuilder: CGATS TR 003, 240% ink" \
    -C "Made from the characterization data of ANSI/CGATS/SWOP TR 003-2007" -O "$made" "$work/press"
