#!/usr/bin/env bash
# From documents to an exported model that writes headlines: a pretrained start, with copying.
# usage: headlines.sh CORPORA FOLDER       Run it again to go on where it stopped.
#
# CORPORA holds LANGUAGE.{train,valid}.jsonl and perhaps LANGUAGE.test.jsonl, plain or gzipped. A document's
# headline is its title or, if it has none, its summary. If CORPORA has no such files itself, those in
# headlines/ and news/fr are used. The model is left in FOLDER/model.
# Settings: ENCODER, LAYERS (of the encoder), UPDATES.
source "$(dirname "$0")/../common.sh"
shopt -s nullglob
[[ $# -eq 2 ]] || { echo "usage: headlines.sh CORPORA FOLDER" >&2; exit 2; }
here=$(dirname "$0") corpora=$1 out=$2

python "$here/headline_pairs.py" "$corpora" "$out/pairs"
training=("$out"/pairs/*.train.jsonl)
polysumm-preprocess bpe "${training[@]}" -o "$out/vocabulary.json" \
  --encoder "${ENCODER:-sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2}"
polysumm-preprocess binarize multisumm --vocabulary "$out/vocabulary.json" -o "$out/data" \
  --train "${training[@]}" --valid "$out"/pairs/*.valid.jsonl

# Ten passes over a small corpus, and no more than half an hour has room for.
pairs=$(cat "${training[@]}" | wc -l)
updates=$((pairs * 10 / 32 + 1))
updates=${UPDATES:-$((updates < 4500 ? updates : 4500))}
run_fairseq train "$out/train.log" "$out/data" --save-dir "$out/checkpoints" \
  --task multisumm --arch multisumm_full_small --embed-dim 192 --ffn-embed-dim 512 --dropout 0.15 \
  --pretrained-layers "${LAYERS:-6}" --vector-cache "$out/vectors.sqlite" --copying --shortlist 100 \
  --window 96 --max-source-positions 768 --max-target-positions 48 --word-bonus 3 --min-length 0.8 \
  --language-temperature 0.75 --batch-size 32 --max-update "$updates" --total-num-update "$updates" \
  --optimizer adam --adam-betas '(0.9, 0.98)' --weight-decay 0.05 --clip-norm 1 \
  --lr 2e-3 --lr-scheduler polynomial_decay --warmup-updates $((updates / 25)) \
  --no-valid-rouge --save-interval-updates 400 --keep-interval-updates 1 --no-epoch-checkpoints --num-workers 0 --log-format simple
polysumm export "$out/checkpoints/checkpoint_last.pt" "$out/model"
rm -f "$out/vectors.sqlite"

split=valid
for _ in "$out"/pairs/*.test.jsonl; do split=test; done
polysumm summarize "$out"/pairs/*."$split".jsonl --model "$out/model" --format jsonl -o "$out/$split.jsonl"
echo "ROUGE-L on the $split documents. The model is in $out/model, and its headlines are in $out/$split.jsonl."
python "$here/headline_report.py" "$out/pairs" $split "$out/$split.jsonl"
