#!/usr/bin/env bash
# The experiment's data: FOLDER/data to train on, and FOLDER/sets to measure on.
# usage: prepare.sh CORPORA FOLDER
source "$(dirname "$0")/../../common.sh"
here=$(dirname "$0")
corpora=$1 out=$2
[[ -d $out/data ]] && exit
mkdir -p "$out"/{articles,translations,labels}

binarize() {
  [[ -d $1 ]] || polysumm-preprocess binarize nlssum -o "$@" --encoder "${ENCODER:-FacebookAI/xlm-roberta-base}"
}

prepare_set() {
  local labels=$out/labels/${1/\//-}.jsonl
  [[ -f $labels ]] || polysumm-preprocess label "$corpora/$1.jsonl.gz" -o "$labels"
  binarize "$out/sets/${1/\//-}" --train "$labels"
}

# Translating is the slow step, so each article goes into one language only.
label_part() {
  local language=${1%.*} articles=$out/articles/$1.jsonl translations=$out/translations/$1.jsonl
  [[ -f $out/labels/$1.jsonl ]] && return
  python "$here/translate.py" "$articles" "$language" "${TRANSLATOR:-google-t5/t5-small}" "$translations"
  polysumm-preprocess label "$articles" --translation "$language=$translations" \
    --dictionary "$language=$corpora/dictionaries/en-$language.txt.gz" -o "$out/labels/$1.jsonl"
}

python "$here/articles.py" "${ARTICLES:-10000}" "$corpora/cnn" "$out"/articles/{de,fr}.{1..4}.jsonl
started=()
for part in {de,fr}.{1..4}; do
  label_part "$part" &
  started+=($!)
done
for set in cnn/en.valid {cnn/en,news/fr,news/id,wiki/de,bbc/es,bbc/tr,bbc/zh}.test; do
  prepare_set "$set" &
  started+=($!)
done
for job in "${started[@]}"; do wait "$job"; done

dictionaries=()
for language in de es fr ru tr zh; do
  dictionaries+=(--dictionary "$language=$corpora/dictionaries/en-$language.txt.gz")
done
binarize "$out/data" --train "$out"/labels/{de,fr}.{1..4}.jsonl "${dictionaries[@]}" --workers 4
