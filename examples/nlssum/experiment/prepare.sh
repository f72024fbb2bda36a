#!/usr/bin/env bash
# The experiment's data, which needs no GPU: FOLDER/data to train on, and FOLDER/sets to measure on.
# usage: prepare.sh CORPORA FOLDER
source "$(dirname "$0")/../../common.sh"
here=$(dirname "$0")
corpora=$1 out=$2
mkdir -p "$out/labels"

binarize() {
  [[ -d $1 ]] || polysumm-preprocess binarize nlssum -o "$@" --encoder "${ENCODER:-FacebookAI/xlm-roberta-base}"
}

# Translating is the slow step, so each article goes into one language only.
for language in de fr; do
  labels=$out/labels/train-$language.jsonl
  [[ -f $labels ]] && continue
  python "$here/articles.py" "${ARTICLES:-10000}" "$out" "$corpora"/cnn/en.{train,more}.jsonl.gz
  "$here/../translate_once.sh" "$out/for-$language.jsonl" $language google-t5/t5-small "$out/$language.jsonl"
  polysumm-preprocess label "$out/for-$language.jsonl" --translation "$language=$out/$language.jsonl" \
    --dictionary "$language=$corpora/dictionaries/en-$language.txt.gz" -o "$labels"
done
dictionaries=()
for language in de es fr ru tr zh; do
  dictionaries+=(--dictionary "$language=$corpora/dictionaries/en-$language.txt.gz")
done
binarize "$out/data" --train "$out"/labels/train-{de,fr}.jsonl "${dictionaries[@]}"

for set in cnn/en.valid {cnn/en,news/fr,news/id,wiki/de,bbc/es,bbc/tr,bbc/zh}.test; do
  labels=$out/labels/${set/\//-}.jsonl
  [[ -f $labels ]] || polysumm-preprocess label "$corpora/$set.jsonl.gz" -o "$labels"
  binarize "$out/sets/${set/\//-}" --train "$labels"
done
