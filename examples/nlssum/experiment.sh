#!/usr/bin/env bash
# NLSSum's claim on xlm-roberta-base: train on English alone, then test in other languages.
# usage: experiment.sh CORPORA [FOLDER]       docs/research/corpora.md says what CORPORA holds.
#
# Each finished run leaves its figures in experiment/figures/ beside this script and is not made again, so the
# same command goes on where it stopped.
# Settings: FIGURES (another folder for them; name an empty one to repeat every run), JOBS (runs side by side),
# ARTICLES, ENCODER, TRANSLATOR, and TRAIN_OPTIONS for fairseq-train.
source "$(dirname "$0")/../common.sh"
here=$(dirname "$0")/experiment
corpora=${1:?usage: experiment.sh CORPORA [FOLDER]}
out=${2:-runs/nlssum-experiment}
figures=${FIGURES:-$here/figures}

# The encoder is frozen and all runs replace the same words, so each text is encoded only once.
updates=$(((${ARTICLES:-10000} + 3) / 4))
common="--task nls_extractive --criterion nlssum --arch nlssum --label-search none --encoder-layers 6
  --frozen-layers 6 --vector-cache $out/vectors.db --replacement-seed 1 --window 256 --pooling mean
  --document-input centred --document-dim 128 --optimizer adam --lr 4e-4 --batch-size 4 --max-epoch 1
  --lr-scheduler polynomial_decay --warmup-updates $((updates / 10 + 1)) --total-num-update $((updates + 1))
  --disable-validation --no-epoch-checkpoints --no-save-optimizer-state --log-format json --log-interval 500
  --num-workers 0 ${TRAIN_OPTIONS:-}"

declare -A systems=(
  [XLMRSum]="--replacement-rate 0"
  [XLMRSum-WR]=""
  [NLSSum]="--label-search full"
  [fixed-weights]="--label-search fixed"
  [Ub]="--label-set b"
  [Uc]="--label-set c"
  [Ud]="--label-set d"
  [mean-of-sets]="--label-set abcd"
)
for system in XLMRSum XLMRSum-WR NLSSum; do
  systems[$system+signals]="${systems[$system]} --document-input signals"
  systems[$system+uncentred]="${systems[$system]} --document-input vectors"
done
# The best on the English validation set. With word replacement, each epoch would have to be encoded anew.
systems[three-epochs]="${systems[XLMRSum+signals]} --dropout 0.3 --batch-size 8 --max-epoch 3
  --warmup-updates $((3 * updates / 20 + 1)) --total-num-update $((3 * updates / 2 + 3))"

# train_and_measure FIGURE OPTIONS: a run's folder is named by its options, so none is trained twice.
train_and_measure() {
  local run=$out/runs/$(cksum <<<"$common $2" | cut -d ' ' -f 1)
  # shellcheck disable=SC2086
  [[ -f $run/checkpoint_last.pt ]] || run_fairseq train "$run/train.log" "$out/data" $common $2 --save-dir "$run"
  python "$here/measure.py" "$run" "$1" "$out"/sets/*
}

# queue FIGURE OPTIONS: start the run once fewer than JOBS are training, and print FIGURE for `finish`.
queue() {
  [[ -f $1 ]] && return
  "$here/prepare.sh" "$corpora" "$out" >&2
  while (($(jobs -pr | wc -l) >= ${JOBS:-1})); do sleep 1; done
  train_and_measure "$@" &
  echo "$1"
}

# Its input ends when the last run does, since they all share the pipe.
finish() {
  trap 'kill 0' INT # runs in the background ignore Ctrl-C
  mapfile -t queued
  for figure in "${queued[@]}"; do
    [[ -f $figure ]] || { echo "$figure: its run failed" >&2 && exit 1; }
  done
}

for run in {XLMRSum,XLMRSum-WR,NLSSum}{,+signals,+uncentred}.{1,2,3} \
  {fixed-weights,Ub,Uc,Ud,mean-of-sets}.1 three-epochs.{1,2,3}; do
  queue "$figures/$run.json" "${systems[${run%.*}]} --seed ${run#*.}"
done | finish
python "$here/report.py" "$figures"
