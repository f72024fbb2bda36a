#!/usr/bin/env bash
# Rebuild the bundled models, the default and fast. Run it again to go on where it stopped.
# usage: default_model.sh CORPORA KEY_POINTS [FOLDER]       KEY_POINTS is that set's training folder.
# Both are in FOLDER/model; to bundle them, copy its files to polysumm/extractive/bundled/weights/.
#
# Settings: SHARE (of the examples and updates, for a trial), HELD_OUT (a fold of KEY_POINTS to leave out,
# from 0 to 3), and TRAIN_OPTIONS for the last stage.
here=$(dirname "$0")
source "$here/../common.sh"
usage="usage: default_model.sh CORPORA KEY_POINTS [FOLDER]"
corpora=${1:?$usage} key_points=${2:?$usage} out=${3:-runs/default-model}
share=${SHARE:-1}
mkdir -p "$out"

# train STAGE BATCH UPDATES OPTIONS...: on $out/STAGE-data, unless that is done. The rate rises, and falls to 0.
train() {
  local updates warmup
  updates=$(awk "BEGIN { print int($3) + 1 }") warmup=$((updates / 10 < 60 ? updates / 10 : 60))
  run_fairseq train "$out/$1.log" "$out/$1-data" --task nls_extractive --batch-size "$2" --optimizer adam \
    --adam-betas '(0.9, 0.98)' --clip-norm 10 --lr-scheduler polynomial_decay --warmup-updates $warmup \
    --max-update "$updates" --total-num-update "$updates" --num-workers 0 --save-dir "$out/$1" \
    --no-epoch-checkpoints --log-format simple --log-interval 100 "${@:4}"
}

# marked STAGE OPTIONS...: the documents whose key sentences are marked.
marked() {
  [[ -d $out/$1-data ]] && return
  python "$here/default_data/key_points.py" "$corpora" "$key_points" ${HELD_OUT:+--held-out "$HELD_OUT"} "${@:2}" \
    >"$out/$1.labels"
  local dictionaries=() path
  for path in "$corpora"/dictionaries/en-*.txt*; do
    [[ -f $path && $path =~ en-([a-z]+)\.txt[^/]*$ ]] && dictionaries+=(--dictionary "${BASH_REMATCH[1]}=$path")
  done
  polysumm-preprocess binarize nlssum --train "$out/$1.labels" "${dictionaries[@]}" -o "$out/$1-data"
}

# 1. The word network learns from reference summaries.
if [[ ! -d $out/words-data ]]; then
  for split in train valid; do
    python "$here/default_data/make.py" "$corpora" $split --share "$share" >"$out/$split.jsonl"
    polysumm-preprocess label "$out/$split.jsonl" -n 20 -o "$out/$split.labels"
  done
  polysumm-preprocess binarize nlssum --train "$out/train.labels" --valid "$out/valid.labels" -o "$out/words-data"
fi
train words 24 "7999 * $share" --arch word_network --criterion word_network --lr 6e-3 --weight-decay 0.05 \
  --piece-dropout 0.35 --best-checkpoint-metric equal_length --maximize-best-checkpoint-metric --summary-sentences 0

# 2. Its heads learn from the marked sentences. This is fast.
marked heads
train heads 16 "299 * $share" --arch word_network --criterion word_network --lr 1e-2 --disable-validation \
  --finetune-from-model "$out/words/checkpoint_best.pt"

# 3. So does NLSSum, in one pass. With these weights a second-best sentence has the label 0.3.
marked joined --with-oracle
# shellcheck disable=SC2086
train joined 2 "$(wc -l <"$out/joined.labels") / 8 * $share" --update-freq 4 --arch nlssum_words --criterion nlssum \
  --lr 1.5e-4 --weight-decay 0.01 --label-search fixed --fixed-weights 1,0.6,0,0 --replacement-rate 0 --disable-validation \
  --finetune-from-model "$out/heads/checkpoint_last.pt" --freeze-words ${TRAIN_OPTIONS:-}
polysumm export "$out/joined/checkpoint_last.pt" "$out/model" --thin
