"""Polysumm's fairseq plugin: pass this folder to --user-dir."""

from polysumm.checkpoints import allow_fairseq_checkpoints

allow_fairseq_checkpoints()

# Importing registers. fairseq itself would skip criterions/, and everything if we are already imported.
