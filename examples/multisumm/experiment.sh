#!/usr/bin/env bash
# The paper's experiments at the small size. French and English are rich, German and Croatian low-resource.
# usage: experiment.sh CORPORA [FOLDER]       docs/research/corpora.md says what CORPORA holds.
#
# It takes about three CPU hours. Run it again to go on where it stopped. Each finished run leaves its figures
# in experiment/figures/ beside this script and is not made again, so machines can take turns.
# Settings: SEEDS (of the main rows; the first serves the others too), ONLY (the rows to make, as named below),
# TRAIN_OPTIONS for fairseq-train, such as --fp16, and FIGURES (another folder; an empty one repeats every run).
# STAGE1 and STAGE2 change the numbers of updates, and need FIGURES.
source "$(dirname "$0")/../common.sh"
here=$(dirname "$0")
corpora=${1:?usage: experiment.sh CORPORA [FOLDER]}
out=${2:-runs/multisumm-experiment}
[[ -z ${STAGE1:-}${STAGE2:-} ]] || : "${FIGURES:?must name a folder for the figures of another length of training}"
figures=${FIGURES:-$here/experiment/figures}
stage1=${STAGE1:-4000} stage2=${STAGE2:-2500}
read -ra seeds <<<"${SEEDS:-1 2 3}"
pairs=$out/pairs
languages=(fr en de hr)
main_rows=(multi-baseline full individual individual-pretrained pointer-generator)
other_rows=(first-words partial no-lm no-autoencoder no-translation longer cross-lingual)
# The examples of each objective in an epoch of stage I.
lm=lm=2000 autoencoder=autoencoder=16000 translation=translation=3000,back_translation=300

# binarize FOLDER [OPTIONS]
binarize() {
  [[ -d $1 ]] || polysumm-preprocess binarize multisumm --vocabulary "$out/vocabulary.json" -o "$@" \
    --train "$pairs"/*.train.jsonl --valid "$pairs"/*.valid.jsonl --monolingual "$pairs"/*.train.jsonl \
    --parallel {en="$corpora"/multi30k/train.en,de="$corpora"/multi30k/train.de,fr="$corpora"/multi30k/train.fr}.txt.gz
}

prepare() {
  if [[ ! -f $out/vocabulary.json ]]; then
    python "$here/experiment/pairs.py" "$corpora" "$pairs"
    polysumm-preprocess bpe "$pairs"/*.train.jsonl --method sentencepiece --size 4000 --sample 8000 \
      -o "$out/vocabulary.json"
  fi
  data=$out/data
  binarize "$data" \
    --parallel {en="$corpora"/ntrex/en,de="$corpora"/ntrex/de,fr="$corpora"/ntrex/fr,hr="$corpora"/ntrex/hr}.txt.gz
}

# train NAME UPDATES OPTIONS...: into $run/NAME, unless that has finished.
train() {
  local folder=$run/$1 updates=$2
  [[ -e $folder/finished ]] && return
  # shellcheck disable=SC2086
  run_fairseq train "$folder/train.log" "$data" --save-dir "$folder" --seed "$seed" --max-update "$updates" \
    --arch multisumm_full_small --max-source-positions 64 --max-target-positions 48 --max-tokens-valid 8000 \
    --optimizer adam --adam-betas '(0.9, 0.98)' --lr-scheduler inverse_sqrt --warmup-updates 200 --clip-norm 1 \
    --required-batch-size-multiple 1 --num-workers 0 --no-epoch-checkpoints --log-format simple \
    "${@:3}" ${TRAIN_OPTIONS:-}
  touch "$folder/finished"
}

# pretrain NAME OBJECTIVES OPTIONS...
pretrain() {
  train "$1" "$stage1" --task multisumm_pretrain --objectives "$2" --dropout 0 --shuffle-distance 8 \
    --max-tokens 768 --lr 3e-3 "${@:3}"
}

# summarization NAME UPDATES OPTIONS...
summarization() {
  train "$1" "$2" --task multisumm --epoch-size 8000 --language-temperature 0.7 --max-tokens 1536 --lr 2e-3 \
    --criterion label_smoothed_cross_entropy --label-smoothing 0.1 \
    --best-checkpoint-metric rouge --maximize-best-checkpoint-metric "${@:3}"
}

# both_stages OBJECTIVES OPTIONS...
both_stages() {
  pretrain stage1 "$@"
  summarization joint "$stage2" --finetune-from-model "$run/stage1/checkpoint_last.pt" "${@:2}"
}

# As in the paper, an individual model has a quarter of the batch. So the four see as much text as a joint model.
individual() {
  local language start
  for language in "${languages[@]}"; do
    start=()
    if [[ $1 == pretrained ]]; then
      pretrain "stage1-$language" lm=500,autoencoder=4000 --languages "$language" --max-tokens 192
      start=(--finetune-from-model "$run/stage1-$language/checkpoint_last.pt")
    fi
    summarization "$language" "$stage2" --languages "$language" --max-tokens 384 --epoch-size 2000 \
      ${start[@]+"${start[@]}"}
    decode "$language" "$pairs/$language.test.jsonl" >>"$run/summaries.jsonl"
  done
}

decode() { polysumm summarize "${@:2}" --model "$run/$1/checkpoint_best.pt" --format jsonl; }

# NTREX is the test set here, so it is not among the parallel text. As in the paper, the pipelines' translator
# is the same transformer, trained on the same parallel text.
cross_lingual() {
  data=$out/data-without-ntrex
  binarize "$data"
  both_stages "$lm,$autoencoder,$translation"
  pretrain translator translation=20000
  for to in de fr; do
    python "$here/crosslingual.py" "$pairs/en-$to.ntrex.jsonl" --to $to -o "$run/en-$to" \
      --summarizer "$run/joint/checkpoint_best.pt" --translator "$run/translator/checkpoint_last.pt"
  done
  for way in trans-summ summ-trans direct; do
    python "$here/experiment/keep.py" "$figures/seed$seed/$way.json" \
      en-de "$pairs/en-de.ntrex.jsonl" "$run/en-de/$way.jsonl" en-fr "$pairs/en-fr.ntrex.jsonl" "$run/en-fr/$way.jsonl"
  done
}

# make_row SYSTEM SEED
make_row() {
  local system=$1 seed=$2 run=$out/seed$2/$1 tests=()
  [[ " ${ONLY:-$system} " == *" $system "* ]] || return 0
  [[ -f $figures/seed$seed/${system/cross-lingual/direct}.json ]] && return
  prepare
  mkdir -p "$run"
  : >"$run/summaries.jsonl"
  case $system in
    first-words) python "$here/first_words.py" "$pairs" test >"$run/summaries.jsonl" ;;
    pointer-generator) summarization joint "$stage2" --copying ;;
    individual) individual fresh ;;
    individual-pretrained) individual pretrained ;;
    multi-baseline) summarization joint "$stage2" ;;
    longer) summarization joint $((stage1 + stage2)) ;;
    full) both_stages "$lm,$autoencoder,$translation" ;;
    partial) both_stages "$lm,$autoencoder,$translation" --arch multisumm_partial_small ;;
    no-lm) both_stages "$autoencoder,$translation" ;;
    no-autoencoder) both_stages "$lm,$translation" ;;
    no-translation) both_stages "$lm,$autoencoder" ;;
    cross-lingual)
      cross_lingual
      return
      ;;
  esac
  if [[ -d $run/joint ]]; then decode joint "$pairs"/*.test.jsonl >"$run/summaries.jsonl"; fi
  for language in "${languages[@]}"; do
    tests+=("$language" "$pairs/$language.test.jsonl" "$run/summaries.jsonl")
  done
  python "$here/experiment/keep.py" "$figures/seed$seed/$system.json" "${tests[@]}"
}

# Every row once, and then the main rows again, so that a run that is cut short has the most to report.
for system in "${main_rows[@]}" "${other_rows[@]}"; do make_row "$system" "${seeds[0]}"; done
for seed in "${seeds[@]:1}"; do
  for system in "${main_rows[@]}"; do make_row "$system" "$seed"; done
done
python "$here/experiment/report.py" "$figures"
