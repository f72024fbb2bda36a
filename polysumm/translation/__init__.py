"""Translation, for `summarize --to` and for `polysumm-preprocess translate`."""
