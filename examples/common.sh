# What every pipeline shares. Source it first:  source "$(dirname "$0")/common.sh"
set -euo pipefail
checkout=$(cd -- "$(dirname -- "${BASH_SOURCE[0]}")/.." && pwd)

# An activated environment is used as it is. Otherwise the checkout's own is, after any set-up that it needs.
if ! command -v polysumm >/dev/null || ! command -v fairseq-train >/dev/null; then
  "$checkout/bin/setup" train
  export PATH=$checkout/.venv/bin:$PATH
fi

# run_fairseq COMMAND LOG ARGUMENTS...    such as: run_fairseq train "$out/train.log" "$out/data" --task ...
# Runs fairseq-COMMAND with our plugin. LOG gets all that it prints, and standard error only its progress.
run_fairseq() {
  local command=fairseq-$1 log=$2
  mkdir -p "$(dirname "$log")"
  echo "$command: the whole log is in $log" >&2
  if ! PYTHONUNBUFFERED=1 "$command" "${@:3}" --user-dir "$checkout/fairseq_ext" 2>&1 | tee -a "$log" |
    { grep --line-buffered -E '\| (train|train_inner|valid[^ ]*) \|' >&2 || true; }; then
    tail -n 1 "$log" >&2
    return 1
  fi
}
