#!/usr/bin/env bash
# Makes bookbuilder/data/press/press.icc. It needs Debian's argyll and icc-profiles-free, and bookbuilder's own Python.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp /usr/share/color/icc/TR003.ti3 "$work/press.ti3"
# At most 240% of ink, which is IngramSpark's limit.
colprof -qm -bh -l240 -L100 -kr -D "bookbuilder: CGATS TR 003, 240% ink" \
    -C "Made from the characterization data of ANSI/CGATS/SWOP TR 003-2007" -O "$work/press.icc" "$work/press"
python "$here/press_tuning.py" "$work/press.icc" "$here/../bookbuilder/data/press/press.icc"
