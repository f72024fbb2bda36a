#!/usr/bin/env bash
# The model card's figures: a model beside Lead and the oracle, three sentences for English and one elsewhere.
# usage: evaluate.sh CORPORA [SPLIT] [FOLDER] [SUMMARIZE_OPTIONS...]     CORPORA holds news/ and headlines/.
set -euo pipefail
out=${3:-runs/evaluation}
references=() systems=()
for file in "$1"/{news,headlines}/*."${2:-test}".jsonl.gz; do
  language=$(basename "${file%.*.jsonl.gz}")
  [[ $language == en ]] && count=3 || count=1
  references+=("$file")
  for name in Lead Polysumm Oracle; do
    [[ $name == Polysumm ]] && options=("${@:4}") || options=(--model "$name")
    polysumm summarize "$file" -n $count ${options[@]+"${options[@]}"} -o "$out/$name.$language.jsonl"
    systems+=("$name=$out/$name.$language.jsonl")
  done
done
polysumm score "${systems[@]}" --references "${references[@]}" --format markdown
