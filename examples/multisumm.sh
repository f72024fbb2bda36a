#!/usr/bin/env bash
# MultiSumm from raw text to scores, at the small size.
# usage: multisumm.sh [CORPUS] [FOLDER]       Run it again to go on where it stopped.
#
# CORPUS holds LANGUAGE.{train,valid,test}.jsonl, plain or gzipped, and optionally the aligned files
# parallel/train.LANGUAGE.txt. The default is the sample, which shows the steps and is too small to learn from.
# Settings: SHARING (full, partial, unshared), TARGET_FIELD (summary, title), UPDATES (in each stage).
set -euo pipefail
shopt -s nullglob
here=$(dirname "$0")
corpus=${1:-$here/sample}
out=${2:-runs/multisumm}
if [[ $corpus -ef $here/sample ]]; then updates=${UPDATES:-200}; else updates=${UPDATES:-4000}; fi

languages=() inputs=() texts=() parallel=()
for file in "$corpus"/*.train.jsonl*; do
  language=$(basename "${file%.train.jsonl*}")
  languages+=("$language") texts+=("$language=$file")
  for split in train valid test; do inputs+=("--$split" "$language=${file%.train.*}.$split.${file##*.train.}"); done
  for aligned in "$corpus/parallel/train.$language".txt*; do parallel+=("$language=$aligned"); done
done
[[ ${#languages[@]} -gt 0 ]] || { echo "$corpus: no LANGUAGE.train.jsonl there" >&2; exit 1; }

# An epoch of stage I is about a fifth of its updates, so that every objective gets its turn.
objectives=lm=$updates,autoencoder=$((3 * updates))
if [[ ${#parallel[@]} -gt 1 ]]; then objectives+=,translation=$updates inputs+=(--parallel "${parallel[@]}"); fi
if [[ ${#languages[@]} -gt 1 ]]; then objectives+=,back_translation=$((updates / 5 + 1)); fi

polysumm-preprocess bpe "${texts[@]}" ${parallel[@]+"${parallel[@]}"} --size 4000 --sample 20000 -o "$out/vocabulary.json"
polysumm-preprocess binarize multisumm --vocabulary "$out/vocabulary.json" -o "$out/data" \
  "${inputs[@]}" --monolingual "${texts[@]}" --target-field "${TARGET_FIELD:-summary}"

train() {
  fairseq-train "$out/data" --user-dir "$here/../fairseq_ext" --arch "multisumm_${SHARING:-full}_small" \
    --optimizer adam --adam-betas '(0.9, 0.98)' --lr 2e-3 --lr-scheduler inverse_sqrt --clip-norm 1 \
    --warmup-updates $((updates / 10 + 1)) --max-update "$updates" --max-tokens 1024 --max-tokens-valid 8000 \
    --num-workers 0 --no-epoch-checkpoints --log-format simple "$@" >&2
}
train --task multisumm_pretrain --objectives "$objectives" --save-dir "$out/stage1"
train --task multisumm --finetune-from-model "$out/stage1/checkpoint_last.pt" --save-dir "$out/stage2" \
  --criterion label_smoothed_cross_entropy --label-smoothing 0.1 --epoch-size $((2 * updates)) \
  --best-checkpoint-metric rouge --maximize-best-checkpoint-metric

for language in "${languages[@]}"; do
  fairseq-generate "$out/data" --user-dir "$here/../fairseq_ext" --task multisumm -s "$language" \
    --path "$out/stage2/checkpoint_best.pt" --results-path "$out/$language" --num-workers 0 >&2
  polysumm score "MultiSumm=$out/$language/generate-test.txt" --language "$language"
done
