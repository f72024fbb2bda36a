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

for set in cnn/en.valid {cnn/en,news/fr,news/id,wiki/de,bbc/es,bbc/tr,bbc/zh}.test; do
  labels=$out/labels/${set/\//-}.jsonl
  [[ -f $labels ]] || polysumm-preprocess label "$corpora/$set.jsonl.gz" -o "$labels"
  binarize "$out/sets/${set/\//-}" --train "$labels"
done

# Translating is the slow step, so each article goes into one language only.
[[ -f $out/articles/fr.jsonl ]] ||
  python "$here/articles.py" "${ARTICLES:-10000}" "$corpora/cnn" "$out"/articles/{de,fr}.jsonl
for language in de fr; do
  articles=$out/articles/$language.jsonl translations=$out/translations/$language.jsonl
  "$here/../translate_once.sh" "$articles" "$language" "${TRANSLATOR:-google-t5/t5-small}" "$translations"
  [[ -f $out/labels/$language.jsonl ]] || polysumm-preprocess label "$articles" \
    --translation "$language=$translations" --dictionary "$language=$corpora/dictionaries/en-$language.txt.gz" \
    -o "$out/labels/$language.jsonl"
done

dictionaries=()
for language in de es fr ru tr zh; do
  dictionaries+=(--dictionary "$language=$corpora/dictionaries/en-$language.txt.gz")
done
binarize "$out/data" --train "$out"/labels/{de,fr}.jsonl "${dictionaries[@]}"
