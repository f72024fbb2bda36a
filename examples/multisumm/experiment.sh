#!/usr/bin/env bash
# MultiSumm's main comparison at the small size: French and English are rich, German and Croatian poor.
# usage: experiment.sh CORPORA [FOLDER]       Run it again to go on where it stopped.
set -euo pipefail
here=$(dirname "$0")
corpora=$1
out=${2:-runs/multisumm-experiment}
mkdir -p "$out/logs"

# step NAME COMMAND...: run a command unless it has finished before, and note its CPU seconds.
step() {
  local name=$1 TIMEFORMAT="$1 %U %S"
  shift
  [[ -e $out/logs/$name.done ]] && return
  echo "$name: see $out/logs/$name.log" >&2
  { time "$@" >>"$out/logs/$name.log" 2>&1; } 2>>"$out/cpu-seconds.txt"
  touch "$out/logs/$name.done"
}

train() {
  step "$1" fairseq-train "$out/data" --user-dir "$here/../../fairseq_ext" --save-dir "$out/$1" \
    --max-source-positions 64 --max-target-positions 48 --max-tokens-valid 8000 \
    --optimizer adam --adam-betas '(0.9, 0.98)' --lr-scheduler inverse_sqrt --warmup-updates 200 --clip-norm 1 \
    --num-workers 0 --no-epoch-checkpoints --log-format simple "${@:2}"
}

pretrain() {
  train "stage1-$1" --task multisumm_pretrain --arch "multisumm_$1_small" --dropout 0 --shuffle-distance 8 \
    --objectives lm=2000,autoencoder=16000,translation=3000,back_translation=300 \
    --max-epoch 6 --max-tokens 768 --lr 3e-3
}

summarization() {
  train "$1" --task multisumm --arch "multisumm_$2_small" --epoch-size "$3" --language-temperature 0.7 \
    --criterion label_smoothed_cross_entropy --label-smoothing 0.1 --max-epoch 8 --max-tokens 1536 --lr 2e-3 \
    --best-checkpoint-metric rouge --maximize-best-checkpoint-metric "${@:4}"
}

decode() {
  step "decode-$1" polysumm summarize "${@:2}" --model "$out/$1/checkpoint_best.pt" --format jsonl -o "$out/$1.jsonl"
}

step pairs python "$here/pairs.py" "$corpora" "$out/pairs"
step bpe polysumm-preprocess bpe "$out"/pairs/*.train.jsonl \
  --method sentencepiece --size 4000 --sample 8000 -o "$out/vocabulary.json"
step binarize polysumm-preprocess binarize multisumm --vocabulary "$out/vocabulary.json" -o "$out/data" \
  --train "$out"/pairs/*.train.jsonl --valid "$out"/pairs/*.valid.jsonl --test "$out"/pairs/*.test.jsonl \
  --monolingual "$out"/pairs/*.train.jsonl \
  --parallel {en="$corpora"/multi30k/train.en,de="$corpora"/multi30k/train.de,fr="$corpora"/multi30k/train.fr}.txt.gz \
  --parallel {en="$corpora"/ntrex/en,de="$corpora"/ntrex/de,fr="$corpora"/ntrex/fr,hr="$corpora"/ntrex/hr}.txt.gz

for sharing in full partial; do
  pretrain $sharing
  summarization $sharing $sharing 8000 --finetune-from-model "$out/stage1-$sharing/checkpoint_last.pt"
done
summarization multi-baseline full 8000
# The same, trained on until it has had about the CPU time of both of the fully shared model's stages.
step copy cp -R "$out/multi-baseline" "$out/longer"
summarization longer full 8000 --max-epoch 18
# Each sees at least as many examples of its language as the joint models do.
for system in fr:5600 en:1750 de:1000 hr:1000; do
  summarization "individual-${system%:*}" full "${system#*:}" --languages "${system%:*}"
done

for system in full partial multi-baseline longer; do decode $system "$out"/pairs/*.test.jsonl; done
for language in fr en de hr; do decode individual-$language "$out/pairs/$language.test.jsonl"; done

polysumm score Multi-baseline="$out/multi-baseline.jsonl" Multi-baseline-longer="$out/longer.jsonl" \
  Individual="$out"/individual-{fr,en,de,hr}.jsonl \
  Fully-shared="$out/full.jsonl" Partially-shared="$out/partial.jsonl" First-words="$out/pairs/first-words.jsonl" \
  --references "$out"/pairs/*.test.jsonl --format markdown | tee "$out/results.md"
awk '{ seconds += $2 + $3 } END { printf "%.1f CPU minutes\n", seconds / 60 }' "$out/cpu-seconds.txt"
