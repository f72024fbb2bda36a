#!/usr/bin/env bash
# The model card's table: each set's equal-length gains over its best baseline, in Markdown.
# usage: evaluate.sh CORPORA [SPLIT] [--models MODEL...] [--only SET]
# By default it scores both bundled models on the test files.
source "$(dirname "$0")/../common.sh"
exec python "$(dirname "$0")/evaluation/table.py" "$@"
