#!/usr/bin/env bash
# What the paper's rate and pooling do to a whole encoder in the first updates. It prints each run's spread.
# usage: collapse.sh FOLDER       FOLDER is one that prepare.sh has filled.
source "$(dirname "$0")/../../common.sh"
out=$1/collapse
mkdir -p "$out"
head -n 16 "$1/labels/cnn-en.valid.jsonl" >"$out/valid.jsonl"
[[ -d $out/data ]] || polysumm-preprocess binarize nlssum --train "$1"/labels/{de,fr}.jsonl \
  --valid "$out/valid.jsonl" --encoder FacebookAI/xlm-roberta-base -o "$out/data"

# train NAME OPTIONS...
train() {
  rm -f "$out/$1.log"
  run_fairseq train "$out/$1.log" "$out/data" --task nls_extractive --criterion nlssum --arch nlssum \
    --label-search none --frozen-layers 0 --optimizer adam --lr 1e-4 --batch-size 2 --lr-scheduler polynomial_decay \
    --warmup-updates 20 --total-num-update 100000 --validate-interval-updates 20 --no-save --save-dir "$out" \
    --log-format json --num-workers 0 "${@:2}"
  echo "$1: $(grep -o '"valid_spread": "[0-9.]*' "$out/$1.log" | cut -d '"' -f 4 | paste -s)"
}

train uncentred --document-input vectors --max-update 60
train uncentred-without-dropout --document-input vectors --dropout 0 --max-update 60
train centred --document-input centred --max-update 120
python "$(dirname "$0")/plain_encoder.py" "$out/data"
