#!/usr/bin/env bash
# Rebuild the bundled model. Run it again to go on where it stopped.
# usage: default_model.sh NEWS [FOLDER]     NEWS holds {en,fr}.{train,valid}.jsonl.gz
# The model is FOLDER/model; to bundle it, copy its files to polysumm/extractive/nlssum/default/.
set -euo pipefail
here=$(dirname "$0")
news=$1
out=${2:-runs/default-model}
mkdir -p "$out"
derive() { python "$here/default_data.py" "$@"; }
translate() { "$here/translate_once.sh" "$1" "$2" google-t5/t5-small "$3"; }

# The last 1,500 English articles get all four label sets; the other documents have Ua alone.
gzip -dc "$news/en.train.jsonl.gz" >"$out/en.jsonl"
tail -n 1500 "$out/en.jsonl" >"$out/en.last.jsonl"
head -n $(($(wc -l <"$out/en.jsonl") - 1500)) "$out/en.jsonl" >"$out/en.first.jsonl"
derive true_leads "$news/fr.train.jsonl.gz" 5000 >"$out/fr.leads.jsonl"

# The dictionaries come from the translation model, so that only the news goes into what we ship.
derive word_list "$out/en.jsonl" 4000 >"$out/words.jsonl"
targets=()
for language in de fr; do
  translate "$out/words.jsonl" "$language" "$out/words.$language.jsonl"
  derive dictionary "$out/words.$language.jsonl" 4000 >"$out/en-$language.txt"
  translate "$out/en.last.jsonl" "$language" "$out/en.last.$language.jsonl"
  targets+=(--translation "$language=$out/en.last.$language.jsonl" --dictionary "$language=$out/en-$language.txt")
done

polysumm-preprocess label "$out/en.last.jsonl" "${targets[@]}" -o "$out/translated.labels"
polysumm-preprocess label "$out/en.first.jsonl" "$news/fr.train.jsonl.gz" "$out/fr.leads.jsonl" -o "$out/other.labels"
polysumm-preprocess label "$news"/{en,fr}.valid.jsonl.gz -o "$out/valid.labels"
polysumm-preprocess binarize nlssum --train "$out"/{translated,other}.labels --valid "$out/valid.labels" -o "$out/data"

fairseq-train "$out/data" --user-dir "$here/../../fairseq_ext" --task nls_extractive --criterion nlssum \
  --arch nlssum_fast --vector-cache "$out/vectors.sqlite" --ranking-weight 5 --lead-prior 1 \
  --optimizer adam --weight-decay 0.01 --clip-norm 10 --batch-size 32 --max-update 3000 \
  --lr 2e-3 --lr-scheduler polynomial_decay --warmup-updates 200 --total-num-update 3000 \
  --summary-sentences 0 --num-workers 0 --save-dir "$out/checkpoints" --no-epoch-checkpoints \
  --log-format simple >&2
polysumm export "$out/checkpoints/checkpoint_last.pt" "$out/model" --thin
