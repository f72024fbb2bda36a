#!/usr/bin/env bash
# Translate, unless OUTPUT was already made from the same documents by the same model.
# usage: translate_once.sh DOCUMENTS LANGUAGE MODEL OUTPUT [OPTIONS...]     LANGUAGE in MODEL stands for the code.
set -euo pipefail
model=${3//LANGUAGE/$2}
stamp="$2 $model $(find -L "$1" -type f -exec cksum {} + | cut -d ' ' -f 1,2 | sort | cksum)"
[[ -f $4 && -f $4.stamp && $(<"$4.stamp") == "$stamp" ]] && exit
rm -f "$4.stamp"
polysumm-preprocess translate "$1" --to "$2" --model "$model" -o "$4" "${@:5}"
echo "$stamp" >"$4.stamp"
