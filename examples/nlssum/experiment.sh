#!/usr/bin/env bash
# The NLSSum paper's systems and ablations on a frozen encoder: train on English, test on other languages.
# usage: experiment.sh CORPORA [FOLDER]    CORPORA holds news/, headlines/ and dictionaries/.
# Run it again to go on where it stopped. It prints the tables and draws systems.png and positions.png.
set -euo pipefail
here=$(dirname "$0")
corpora=$1
out=${2:-runs/nlssum-experiment}
mkdir -p "$out"

gzip -dc "$corpora/news/en.train.jsonl.gz" | tail -n 1500 >"$out/en.jsonl"
labelling=() replacing=()
for language in de fr; do
  "$here/translate_once.sh" "$out/en.jsonl" $language google-t5/t5-small "$out/en.$language.jsonl"
  labelling+=(--translation "$language=$out/en.$language.jsonl")
  labelling+=(--dictionary "$language=$corpora/dictionaries/en-$language.txt.gz")
done
for language in de es fr ru tr zh; do
  replacing+=(--dictionary "$language=$corpora/dictionaries/en-$language.txt.gz")
done
polysumm-preprocess label "$out/en.jsonl" "${labelling[@]}" -o "$out/train.labels"
polysumm-preprocess binarize nlssum --train "$out/train.labels" "${replacing[@]}" -o "$out/data"

# train SEEDS NAME OPTIONS...   The seeds share their replaced text, so that they share the cache too.
train() {
  for seed in $1; do
    folder=$out/runs/$2/$seed
    [[ -f $folder/done ]] && continue
    mkdir -p "$folder"
    fairseq-train "$out/data" --user-dir "$here/../../fairseq_ext" --task nls_extractive --criterion nlssum \
      --arch nlssum_fast --document-input vectors --candidates all --section-sentences 512 \
      --vector-cache "$out/vectors.sqlite" --seed "$seed" --replacement-seed 1 \
      --optimizer adam --clip-norm 10 --batch-size 16 --max-epoch 2 --lr 1e-3 --lr-scheduler polynomial_decay \
      --warmup-updates 20 --total-num-update 188 --disable-validation --no-epoch-checkpoints --num-workers 0 \
      --save-dir "$folder" --log-format json "${@:3}" >>"$folder/log" 2>&1 || { tail "$folder/log" >&2; exit 1; }
    touch "$folder/done"
  done
}
train "1 2 3" XLMRSum --label-search none --replacement-rate 0
train "1 2 3" XLMRSum-MT-Ua --label-search none --translated-input
train "1 2 3" XLMRSum-MT-Ub --label-search none --translated-input --label-set b
train "1 2 3" XLMRSum-WR --label-search none
train "1 2 3" NLSSum
train "1 2 3" NLSSum-Sep-de --target-languages de
train "1 2 3" NLSSum-Sep-fr --target-languages fr
train 1 no-set-predictor --label-search sentence
for set in b c d; do train 1 only-U$set --label-search none --label-set $set; done
for weight in 0.6 0.8; do train 1 fixed-$weight --label-search fixed --fixed-weights 1,$weight,$weight,$weight; done
for rate in 0 0.25 0.75; do train 1 rate-$rate --replacement-rate $rate; done

python "$here/experiment_report.py" "$out" "$corpora"/news/fr.test.jsonl.gz "$corpora"/headlines/*.test.jsonl.gz
polysumm positions "$out/train.labels" --format markdown --plot "$out/positions.png"
