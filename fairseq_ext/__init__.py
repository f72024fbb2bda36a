"""Polysumm's fairseq plugin: pass this folder to --user-dir. It changes nothing for fairseq's own tasks."""

from polysumm.support.checkpoints import allow_fairseq_checkpoints

allow_fairseq_checkpoints()

# Importing registers. fairseq itself would skip criterions/, and everything if we are already imported.
from . import scoring  # noqa: E402, F401
from .criterions import nlssum, word_network  # noqa: E402, F401
from .models import nlssum_words  # noqa: E402, F401
from .repairs.launching import repair_launching  # noqa: E402
from .tasks import multisumm, multisumm_pretrain, nls_extractive  # noqa: E402, F401

repair_launching()
