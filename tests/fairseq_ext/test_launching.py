import pytest
import torch
from fairseq.dataclass.configs import FairseqConfig
from fairseq.distributed import utils as distributed_utils
from omegaconf import OmegaConf

import fairseq_ext  # noqa: F401
from polysumm.errors import PolysummError


def launched(world_size):
    """The numbers of processes that the command's main function is run with."""
    cfg, sizes = OmegaConf.structured(FairseqConfig), []
    cfg.task, cfg.common.cpu = {"_name": "multisumm"}, True
    cfg.distributed_training.distributed_world_size = world_size
    distributed_utils.call_main(
        cfg, lambda cfg: sizes.append(cfg.distributed_training.distributed_world_size)
    )
    return sizes


def test_a_cpu_run_on_a_machine_with_gpus_waits_for_no_other_process(monkeypatch):
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 4)
    monkeypatch.setattr(distributed_utils, "distributed_main", lambda *args: pytest.fail("it would wait"))
    assert launched(world_size=4) == [1]


def test_more_processes_than_gpus_need_torchrun(monkeypatch):
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 0)
    with pytest.raises(PolysummError, match="torchrun"):
        launched(world_size=2)
