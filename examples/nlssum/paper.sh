#!/usr/bin/env bash
# NLSSum with the paper's settings: XLM-R Large, 100,000 updates of 8 documents, one model for all languages.
# usage: paper.sh TRAIN VALID DICTIONARIES FOLDER [LANGUAGE=TEST...]
#
# TRAIN and VALID are English, and each TEST is in another language, all as they are published: CNN/DailyMail's
# Parquet files or folders of .story files, MLSUM's JSON Lines or Parquet, WikiLingua's Parquet or JSON.
# DICTIONARIES holds MUSE's en-LANGUAGE.txt. Records with no text or no summary are listed and left out.
# Settings: TRANSLATOR (a Marian decoder.yml, with LANGUAGE standing for each target's code), TARGETS, UPDATES,
# ENCODER, and TRAIN_OPTIONS for fairseq-train, such as --fp16.
source "$(dirname "$0")/../common.sh"
here=$(dirname "$0")
train=$1 valid=$2 out=$4
translator=${TRANSLATOR:?name the translation models, such as opus/en-LANGUAGE/decoder.yml}
encoder=${ENCODER:-FacebookAI/xlm-roberta-large}

# The short steps come first, so that a mistake shows at once. A file of labels also serves as its documents.
for test in "${@:5}"; do
  polysumm-preprocess label "${test#*=}" --skip-bad -o "$out/test.${test%%=*}.jsonl"
done
polysumm-preprocess label "$valid" --skip-bad -o "$out/valid.labels"
translations=() dictionaries=()
for language in ${TARGETS:-de es fr ru tr}; do
  "$here/translate_once.sh" "$train" "$language" "$translator" "$out/train.$language.jsonl" --skip-bad
  translations+=(--translation "$language=$out/train.$language.jsonl")
  dictionaries+=(--dictionary "$language=$(echo "$3/en-$language".txt*)")
done
polysumm-preprocess label "$train" "${translations[@]}" "${dictionaries[@]}" --skip-bad -o "$out/train.labels"
polysumm-preprocess binarize nlssum --train "$out/train.labels" --valid "$out/valid.labels" "${dictionaries[@]}" \
  --encoder "$encoder" -o "$out/data"

# shellcheck disable=SC2086
run_fairseq train "$out/train.log" "$out/data" --task nls_extractive --criterion nlssum \
  --arch nlssum_paper --encoder "$encoder" --replacement-rate 0.5 --batch-size 4 --update-freq 2 \
  --optimizer adam --adam-betas '(0.9, 0.999)' --lr 1e-4 --lr-scheduler polynomial_decay --warmup-updates 2500 \
  --total-num-update 100000 --max-update "${UPDATES:-100000}" --save-interval-updates 5000 --keep-interval-updates 1 \
  --best-checkpoint-metric rougeLsum --maximize-best-checkpoint-metric --no-epoch-checkpoints \
  --save-dir "$out/checkpoints" --log-format simple ${TRAIN_OPTIONS:-}
polysumm export "$out/checkpoints/checkpoint_best.pt" "$out/model"

for test in "${@:5}"; do
  language=${test%%=*} documents=$out/test.${test%%=*}.jsonl
  polysumm summarize "$documents" --model "$out/model" --language "$language" -n 3 -o "$out/$language.jsonl"
  polysumm score "NLSSum=$out/$language.jsonl" --references "$documents" --language "$language" --variant mlsum
done
