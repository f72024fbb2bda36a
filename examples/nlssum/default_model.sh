#!/usr/bin/env bash
# Rebuild the bundled models, the default and fast. Run it again to go on where it stopped.
# usage: default_model.sh CORPORA [FOLDER]
# Both are in FOLDER/model; to bundle them, copy its files to polysumm/extractive/nlssum/default/.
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

# train NAME UPDATES OPTIONS...
train() {
  run_fairseq train "$out/$1.log" "$out/data" --task nls_extractive --criterion nlssum --arch nlssum_words \
    --label-search none --optimizer adam --adam-betas '(0.9, 0.98)' --weight-decay 0.05 --clip-norm 10 \
    --batch-size 24 --lr-scheduler polynomial_decay --warmup-updates 60 --max-update "$2" --total-num-update "$2" \
    --best-checkpoint-metric equal_length --maximize-best-checkpoint-metric --summary-sentences 0 \
    --num-workers 0 --save-dir "$out/$1" --no-epoch-checkpoints --log-format simple --log-interval 500 "${@:3}"
}
# First the word network alone, which is fast; then, above it, the part that reads the encoder's vectors.
train words 8000 --shortlist 0 --lr 6e-3 --piece-dropout 0.35
train shortlist 2600 --finetune-from-model "$out/words/checkpoint_best.pt" --freeze-words --lr 1e-3 \
  --vector-cache "$out/vectors.sqlite" --ranking-weight 1
polysumm export "$out/shortlist/checkpoint_best.pt" "$out/model" --thin
