#!/usr/bin/env bash
# Rebuild the bundled models, the default and fast. Run it again to go on where it stopped.
# usage: default_model.sh CORPORA [FOLDER]
# Both are in FOLDER/model; to bundle them, copy its files to polysumm/extractive/bundled/weights/.
here=$(dirname "$0")
source "$here/../common.sh"
corpora=$1
out=${2:-runs/default-model}
mkdir -p "$out"

if [[ ! -d $out/data ]]; then
  for split in train valid; do
    python "$here/default_data/make.py" "$corpora" $split >"$out/$split.jsonl"
    polysumm-preprocess label "$out/$split.jsonl" -n 20 -o "$out/$split.labels"
  done
  polysumm-preprocess binarize nlssum --train "$out/train.labels" --valid "$out/valid.labels" -o "$out/data"
fi

run_fairseq train "$out/words.log" "$out/data" --task nls_extractive --criterion word_network --arch word_network \
  --optimizer adam --adam-betas '(0.9, 0.98)' --weight-decay 0.05 --clip-norm 10 --lr 6e-3 --piece-dropout 0.35 \
  --batch-size 24 --lr-scheduler polynomial_decay --warmup-updates 60 --max-update 8000 --total-num-update 8000 \
  --best-checkpoint-metric equal_length --maximize-best-checkpoint-metric --summary-sentences 0 \
  --num-workers 0 --save-dir "$out/words" --no-epoch-checkpoints --log-format simple --log-interval 500
polysumm export "$out/words/checkpoint_best.pt" "$out/model"
