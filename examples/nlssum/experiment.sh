#!/usr/bin/env bash
# NLSSum's main claim on a trained XLM-R encoder: learn from English alone, and test in other languages.
# usage: experiment.sh CORPORA [FOLDER]       docs/research/corpora.md says what CORPORA holds.
#
# It is meant for a GPU; LAYERS=3 EPOCHS=1 is a smaller run for a CPU. Run it again to go on where it stopped.
# Each finished run leaves its figures in experiment/figures/ beside this script and is not made again.
# Settings: FIGURES (another folder for them; name an empty one to repeat every run), ENCODER, LAYERS, EPOCHS,
# SEEDS, ONLY (the systems to make), and TRAIN_OPTIONS for fairseq-train, such as --fp16.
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
  polysumm-preprocess label "$corpora/news/en.valid.jsonl.gz" -o "$out/valid.labels"
  polysumm-preprocess binarize nlssum --train "$out/train.labels" --valid "$out/valid.labels" "${replacing[@]}" \
    --encoder "${ENCODER:-FacebookAI/xlm-roberta-base}" -o "$out/data"
}

# train SYSTEM SEED FOLDER: with the paper's batch of 8 documents and its optimizer. With its learning rate,
# pooling and width too, every model only learns to repeat Lead from so few articles.
train() {
  local updates=$((($(wc -l <"$out/train.labels") + 7) / 8 * ${EPOCHS:-2})) options
  case $1 in
    XLMRSum) options="--label-search none --replacement-rate 0" ;;
    XLMRSum-WR) options="--label-search none --replacement-rate 0.5" ;;
    NLSSum) options="--label-search full --replacement-rate 0.5" ;;
  esac
  # shellcheck disable=SC2086
  run_fairseq train "$3/train.log" "$out/data" --task nls_extractive --criterion nlssum --arch nlssum $options \
    --encoder-layers "${LAYERS:-12}" --frozen-layers 0 --pooling mean --document-dim 256 --seed "$2" \
    --optimizer adam --batch-size 8 --max-update $updates --lr 2e-5 --lr-scheduler polynomial_decay \
    --warmup-updates $((updates / 10 + 1)) --total-num-update $((updates + 1)) \
    --best-checkpoint-metric rougeLsum --maximize-best-checkpoint-metric --save-dir "$3" --no-epoch-checkpoints \
    --num-workers 0 --log-format simple --log-interval 50 ${TRAIN_OPTIONS:-}
}

for seed in ${SEEDS:-1 2 3}; do
  kept=$figures/seed$seed
  finished=true
  for system in "${systems[@]}"; do [[ -f $kept/$system.json ]] || finished=false; done
  $finished && continue

  split_tests
  for system in ${ONLY:-${systems[*]}}; do
    python "$here/experiment/measure.py" is-kept "$out" "$kept/$system.json" && continue
    run=$out/seed$seed/$system
    if [[ $system != Lead ]]; then
      binarize
      train "$system" "$seed" "$run"
    fi
    python "$here/experiment/measure.py" keep "$out" "$kept/$system.json" "$corpora/ntrex"
    rm -f "$run/checkpoint_last.pt"
  done
done
python "$here/experiment/report.py" "$figures"
