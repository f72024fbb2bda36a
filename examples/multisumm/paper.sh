#!/usr/bin/env bash
# MultiSumm with the paper's settings: 6+6 layers of width 512, subword-nmt, both stages, a beam of 5.
# usage: paper.sh CORPUS FOLDER [OPTIONS FOR BOTH FAIRSEQ-TRAIN RUNS, such as --fp16]
#
# CORPUS/summaries/LANGUAGE.{train,valid,test}.EXT   documents as published: JSON Lines, CSV, Parquet, ...
# CORPUS/monolingual/LANGUAGE.txt                    one sentence a line (Europarl, SETIMES)
# CORPUS/parallel/NAME/LANGUAGE.txt                  aligned by line (News Commentary, a folder for each pair)
# The paper gives no vocabulary size, no length of training and no limit on a text's length; those below are ours.
# Its longest texts, the German ones, have 445 words on average. The log counts any text that is still cut.
source "$(dirname "$0")/../common.sh"
shopt -s nullglob
plugin=$checkout/fairseq_ext
corpus=$1 out=$2
shift 2

language_of() { basename "$1" | cut -d . -f 1; }
# tag FILE...: set `tagged` to LANGUAGE=FILE for each.
tag() {
  tagged=()
  for file; do tagged+=("$(language_of "$file")=$file"); done
}

tag "$corpus"/monolingual/*
inputs=(--monolingual "${tagged[@]}")
for split in train valid test; do
  tag "$corpus"/summaries/*."$split".*
  inputs+=("--$split" "${tagged[@]}")
done
for pair in "$corpus"/parallel/*/; do
  tag "$pair"*
  inputs+=(--parallel "${tagged[@]}")
done
tag "$corpus"/monolingual/* "$corpus"/summaries/*.train.* "$corpus"/parallel/*/*
polysumm-preprocess bpe "${tagged[@]}" --method subword-nmt --size "${PIECES:-60000}" --sample all \
  -o "$out/vocabulary.json"
polysumm-preprocess binarize multisumm --vocabulary "$out/vocabulary.json" "${inputs[@]}" -o "$out/data"

# Vaswani et al.'s Adam, label smoothing and schedule, whose peak is 512^-0.5 * 4000^-0.5.
common=("$out/data" --user-dir "$plugin" --arch "multisumm_${SHARING:-full}" --dropout 0.2 --max-tokens 4000
  --max-source-positions 4000 --max-target-positions 256
  --optimizer adam --adam-betas '(0.9, 0.98)' --adam-eps 1e-9
  --lr 7e-4 --lr-scheduler inverse_sqrt --warmup-updates 4000 --warmup-init-lr 1e-7
  --criterion label_smoothed_cross_entropy --label-smoothing 0.1 --no-epoch-checkpoints)
fairseq-train "${common[@]}" --task multisumm_pretrain --max-epoch 6 --save-dir "$out/stage1" "$@" >&2
fairseq-train "${common[@]}" --task multisumm --max-epoch 20 --save-dir "$out/stage2" \
  --finetune-from-model "$out/stage1/checkpoint_last.pt" \
  --best-checkpoint-metric rouge --maximize-best-checkpoint-metric "$@" >&2

for file in "$corpus"/summaries/*.test.*; do
  language=$(language_of "$file")
  fairseq-generate "$out/data" --user-dir "$plugin" --task multisumm -s "$language" --beam 5 --max-tokens 4000 \
    --path "$out/stage2/checkpoint_best.pt" --results-path "$out/$language" >&2
  polysumm score "MultiSumm=$out/$language/generate-test.txt" --language "$language"
done
