#!/usr/bin/env bash
# MultiSumm from raw text to scores, at the small size.
# usage: multisumm.sh [CORPUS] [FOLDER]       Run it again to go on where it stopped.
#
# CORPUS holds LANGUAGE.{train,valid,test}.jsonl, plain or gzipped, and optionally the aligned files
# parallel/train.LANGUAGE.txt. The default is the sample, which shows the steps and is too small to learn from.
# Settings: SHARING (full, partial, unshared), TARGET_FIELD (summary, title), UPDATES (in each stage).
source "$(dirname "$0")/common.sh"
shopt -s nullglob
here=$(dirname "$0")
corpus=${1:-$here/sample}
out=${2:-runs/multisumm}
if [[ $corpus -ef $here/sample ]]; then updates=${UPDATES:-200}; else updates=${UPDATES:-4000}; fi

pairs=$out/pairs
python "$here/multisumm/headline_pairs.py" "$corpus" "$pairs" --field "${TARGET_FIELD:-summary}"
texts=("$pairs"/*.train.jsonl) parallel=() inputs=()
for file in "${texts[@]}"; do
  language=$(basename "$file" .train.jsonl)
  for aligned in "$corpus/parallel/train.$language".txt*; do parallel+=("$language=$aligned"); done
done

# An epoch of stage I is about a fifth of its updates, so that every objective gets its turn.
objectives=lm=$updates,autoencoder=$((3 * updates))
if [[ ${#parallel[@]} -gt 1 ]]; then objectives+=,translation=$updates inputs+=(--parallel "${parallel[@]}"); fi
if [[ ${#texts[@]} -gt 1 ]]; then objectives+=,back_translation=$((updates / 5 + 1)); fi

polysumm-preprocess bpe "${texts[@]}" ${parallel[@]+"${parallel[@]}"} --size 4000 --sample 20000 -o "$out/vocabulary.json"
polysumm-preprocess binarize multisumm --vocabulary "$out/vocabulary.json" -o "$out/data" \
  --train "${texts[@]}" --valid "$pairs"/*.valid.jsonl --test "$pairs"/*.test.jsonl --monolingual "${texts[@]}" \
  ${inputs[@]+"${inputs[@]}"}

train() {
  run_fairseq train "$out/$1/train.log" "$out/data" --save-dir "$out/$1" --arch "multisumm_${SHARING:-full}_small" \
    --optimizer adam --adam-betas '(0.9, 0.98)' --lr 2e-3 --lr-scheduler inverse_sqrt --clip-norm 1 \
    --warmup-updates $((updates / 10 + 1)) --max-update "$updates" --max-tokens 1024 --max-tokens-valid 8000 \
    --no-epoch-checkpoints --log-format simple "${@:2}"
}
train stage1 --task multisumm_pretrain --objectives "$objectives"
train stage2 --task multisumm --finetune-from-model "$out/stage1/checkpoint_last.pt" \
  --criterion label_smoothed_cross_entropy --label-smoothing 0.1 --epoch-size $((2 * updates)) \
  --best-checkpoint-metric rouge --maximize-best-checkpoint-metric

polysumm export "$out/stage2/checkpoint_best.pt" "$out/model"
polysumm summarize "$pairs"/*.test.jsonl --model "$out/model" --format jsonl -o "$out/summaries.jsonl"
python "$here/multisumm/first_words.py" "$pairs" test >"$out/first-words.jsonl"
polysumm score First-words="$out/first-words.jsonl" MultiSumm="$out/summaries.jsonl" --references "$pairs"/*.test.jsonl
