#!/usr/bin/env bash
# NLSSum's main claim on a trained XLM-R encoder: learn from English alone, and test in other languages.
# usage: experiment.sh CORPORA [FOLDER]       docs/corpora.md says what CORPORA holds.
#
# It takes about three CPU hours. Run it again to go on where it stopped. Each finished run leaves its figures
# in experiment/figures/ beside this script and is not made again, so machines can take turns.
# Settings: FIGURES (another folder for them; name an empty one to repeat every run), ENCODER, LAYERS, SEEDS,
# and TRAIN_OPTIONS for fairseq-train, such as --fp16.
source "$(dirname "$0")/../common.sh"
here=$(dirname "$0")
corpora=${1:?usage: experiment.sh CORPORA [FOLDER]}
out=${2:-runs/nlssum-experiment}
figures=${FIGURES:-$here/experiment/figures}
english=$corpora/news/en.train.jsonl.gz
systems=(Lead XLMRSum XLMRSum-WR NLSSum)

# The test documents are split into sentences once, so that every system ranks the same ones.
split_tests() {
  for file in "$corpora"/{news/fr,wiki/de,bbc/*,headlines/*,news/en}.test.jsonl.gz; do
    labels=$out/tests/$(basename "$(dirname "$file")")-$(basename "$file" .test.jsonl.gz).labels
    [[ -f $labels ]] || polysumm-preprocess label "$file" -o "$labels"
  done
}

binarize() {
  [[ -d $out/data ]] && return
  local labelling=() replacing=()
  for language in de fr; do
    "$here/translate_once.sh" "$english" $language google-t5/t5-small "$out/en.$language.jsonl"
    labelling+=(--translation "$language=$out/en.$language.jsonl")
    labelling+=(--dictionary "$language=$corpora/dictionaries/en-$language.txt.gz")
  done
  for language in de es fr ru tr zh; do
    replacing+=(--dictionary "$language=$corpora/dictionaries/en-$language.txt.gz")
  done
  polysumm-preprocess label "$english" "${labelling[@]}" -o "$out/train.labels"
  polysumm-preprocess binarize nlssum --train "$out/train.labels" "${replacing[@]}" \
    --encoder "${ENCODER:-FacebookAI/xlm-roberta-base}" -o "$out/data"
}

# train SYSTEM SEED FOLDER: one pass, with the paper's batch of 8 documents, optimizer and learning rate.
train() {
  local updates=$((($(wc -l <"$out/train.labels") + 7) / 8)) options
  case $1 in
    XLMRSum) options="--label-search none --replacement-rate 0" ;;
    XLMRSum-WR) options="--label-search none --replacement-rate 0.5" ;;
    NLSSum) options="--label-search full --replacement-rate 0.5" ;;
  esac
  # shellcheck disable=SC2086
  run_fairseq train "$3/train.log" "$out/data" --task nls_extractive --criterion nlssum --arch nlssum $options \
    --encoder-layers "${LAYERS:-3}" --frozen-layers 0 --pooling mean --document-dim 256 --seed "$2" \
    --optimizer adam --batch-size 8 --max-update $updates --lr 1e-4 --lr-scheduler polynomial_decay \
    --warmup-updates $((updates / 10 + 1)) --total-num-update $((updates + 1)) --disable-validation \
    --save-dir "$3" --save-interval-updates 100 --keep-interval-updates 1 --no-epoch-checkpoints \
    --num-workers 0 --log-format simple --log-interval 50 ${TRAIN_OPTIONS:-}
  [[ -d $3/model ]] || polysumm export "$3/checkpoint_last.pt" "$3/model"
}

for seed in ${SEEDS:-1 2 3}; do
  kept=$figures/seed$seed
  finished=true
  for system in "${systems[@]}"; do [[ -f $kept/$system.json ]] || finished=false; done
  $finished && continue

  split_tests
  for system in "${systems[@]}"; do
    python "$here/experiment/measure.py" is-kept "$out" "$kept/$system.json" && continue
    run=$out/seed$seed/$system
    if [[ $system != Lead ]]; then
      binarize
      train "$system" "$seed" "$run"
    fi
    python "$here/experiment/measure.py" keep "$out" "$kept/$system.json" "$corpora/ntrex"
    rm -rf "$run/model" "$run"/checkpoint_[0-9]*.pt
  done
done
python "$here/experiment/report.py" "$figures"
