#!/usr/bin/env bash
# NLSSum from raw documents to scores, with the small frozen encoder.
# usage: nlssum.sh [CORPUS] [FOLDER]       Run it again to go on where it stopped.
#
# CORPUS holds en.{train,valid}.jsonl and any LANGUAGE.test.jsonl, plain or gzipped. MUSE dictionaries
# en-LANGUAGE.txt lie in dictionaries/, inside it or beside it. The default is the sample, which shows the
# steps and is too small to learn from.
# Settings: TARGETS (languages to translate into), TRANSLATOR (a model, with LANGUAGE standing for each
# target's code), EPOCHS, SENTENCES (in a summary).
source "$(dirname "$0")/common.sh"
shopt -s nullglob
here=$(dirname "$0")
corpus=${1:-$here/sample}
out=${2:-runs/nlssum-$(basename "$corpus")}
translator=${TRANSLATOR:-google-t5/t5-small}
first() { [[ $# -gt 1 ]] && echo "$2" || { echo "$corpus: no $1 there" >&2; exit 1; }; }
train=$(first en.train.jsonl "$corpus"/en.train.jsonl*)
valid=$(first en.valid.jsonl "$corpus"/en.valid.jsonl*)

translations=() dictionaries=()
for language in ${TARGETS:-de fr}; do
  dictionary=$(first "dictionaries/en-$language.txt" "$corpus"/{.,..}/dictionaries/"en-$language".txt*)
  translation=$out/en.train.$language.jsonl
  "$here/nlssum/translate_once.sh" "$train" "$language" "$translator" "$translation"
  translations+=(--translation "$language=$translation") dictionaries+=(--dictionary "$language=$dictionary")
done
polysumm-preprocess label "$train" "${translations[@]}" "${dictionaries[@]}" -o "$out/train.labels"
polysumm-preprocess label "$valid" -o "$out/valid.labels"
polysumm-preprocess binarize nlssum --train "$out/train.labels" --valid "$out/valid.labels" "${dictionaries[@]}" -o "$out/data"

run_fairseq train "$out/train.log" "$out/data" --task nls_extractive --criterion nlssum \
  --arch nlssum_small --optimizer adam --lr 1e-3 --clip-norm 10 --batch-size 16 --max-epoch "${EPOCHS:-3}" \
  --best-checkpoint-metric rougeLsum --maximize-best-checkpoint-metric --no-epoch-checkpoints \
  --num-workers 0 --save-dir "$out/checkpoints" --log-format simple
polysumm export "$out/checkpoints/checkpoint_best.pt" "$out/model" --thin

tests=("$corpus"/*.test.jsonl*)
for model in lead oracle "$out/model"; do
  polysumm summarize "${tests[@]}" --model "$model" -n "${SENTENCES:-2}" -o "$out/$(basename "$model").jsonl"
done
polysumm score "$out/lead.jsonl" "NLSSum=$out/model.jsonl" "$out/oracle.jsonl" --references "${tests[@]}"
