"""What a run starts from: nothing, an exported model, another run's checkpoint, or its own."""

import copy
import logging
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from polysumm.errors import PolysummError
from polysumm.models import BUNDLED_MODEL, BUNDLED_NAMES
from polysumm.support.checkpoints import Checkpoint, read_checkpoint

logger = logging.getLogger(__name__)

PATIENCE_KEY = "patience"
_LAST = "checkpoint_last.pt"


def exported_folder(name: str | None) -> Path | None:
    """The folder that --finetune-from-model names, by its path or as a bundled model. None for a file."""
    if not name:
        return None
    if name.lower() in BUNDLED_NAMES:
        return BUNDLED_MODEL
    return Path(name) if Path(name).is_dir() else None


def patience_state() -> dict[str, Any]:
    """fairseq counts validations without a gain in attributes of a function, and saves them nowhere."""
    for name in ("fairseq_cli.train", "__main__"):
        if counter := getattr(sys.modules.get(name), "should_stop_early", None):
            return vars(counter)
    return {}


def start_or_resume(load: Callable[..., Any], cfg: Any, trainer: Any, **kwargs: Any) -> Any:
    """fairseq would start from nothing where it finds no file, and resume any run as if it were this one."""
    path, fine_tuning = _starting_point(cfg, trainer.checkpoint_suffix or "")
    folder = exported_folder(cfg.finetune_from_model) if fine_tuning else None
    checkpoint = _read(path) if path and not folder else None
    if fine_tuning and trainer.task.start_from(folder or checkpoint, trainer.get_model()):
        logger.info("fine-tuning the model in %s", folder or path)
        cfg = copy.deepcopy(cfg)
        cfg.finetune_from_model = None
    elif checkpoint:
        trainer.task.resume_from(checkpoint)
        _require_same_weights(checkpoint, trainer.get_model())
        own = checkpoint.path.parent.resolve() == Path(cfg.save_dir).resolve()
        if own and not fine_tuning and not cfg.reset_dataloader:
            _require_same_run(checkpoint, trainer.task)
    extra_state, batches = load(cfg, trainer, **kwargs)

    patience_state().clear()
    if extra_state and not (fine_tuning or cfg.reset_optimizer or cfg.reset_meters):
        patience_state().update(extra_state.get(PATIENCE_KEY, {}))
    _leave_a_finished_run_alone(trainer, path)
    return extra_state, batches


def _starting_point(cfg: Any, suffix: str) -> tuple[Path | None, bool]:
    """The file that fairseq will load, if any, and whether it will take the weights alone."""
    if cfg.finetune_from_model:
        resets = cfg.reset_optimizer or cfg.reset_lr_scheduler or cfg.reset_meters or cfg.reset_dataloader
        if resets or cfg.restore_file != _LAST:
            raise PolysummError("--finetune-from-model goes with no --restore-file or --reset-* option")
    if cfg.restore_file != _LAST:
        return Path(cfg.restore_file.replace(".pt", f"{suffix}.pt")), False
    last = Path(cfg.save_dir, _LAST.replace(".pt", f"{suffix}.pt"))
    if last.exists():
        return last, False
    if cfg.continue_once:
        return Path(cfg.continue_once), False
    if cfg.finetune_from_model:
        return Path(cfg.finetune_from_model), True
    return None, False


def _read(path: Path) -> Checkpoint:
    if path.is_dir():
        raise PolysummError(
            f"{path}: a folder, not a checkpoint; --finetune-from-model takes exported models"
        )
    if not path.exists():
        raise PolysummError(f"{path}: no such checkpoint or model to start from")
    return read_checkpoint(path)


def _require_same_weights(checkpoint: Checkpoint, model: Any) -> None:
    ours = model.state_dict()
    for name, weight in ours.items():
        stored = checkpoint.weights.get(name)
        if stored is None or stored.shape != weight.shape:
            raise PolysummError(
                f"{checkpoint.path}: its model differs from this run's in {name}; repeat its model's options"
            )


def _require_same_run(checkpoint: Checkpoint, task: Any) -> None:
    """A run that is resumed with other options or data would be neither the old run nor the new one."""
    stored = checkpoint.task_options | _stored_facts(checkpoint)
    options = {name: value for name, value in task.cfg.items() if name not in task.free_options}
    for name, value in (options | task.run_facts()).items():
        if stored.get(name, value) != value:
            what = "another task" if name == "_name" else f"other {name.replace('_', ' ')}"
            was = "" if name == "data" else f" ({stored[name]!r}, not {value!r})"
            raise PolysummError(
                f"{checkpoint.path}: from a run with {what}{was}; "
                "name a new --save-dir, or go on from it with --reset-dataloader"
            )


def _stored_facts(checkpoint: Checkpoint) -> dict[str, Any]:
    # In version 1, NLSSum kept them in its description, and MultiSumm as [task, languages, data].
    facts = checkpoint.task_state.get("run") or checkpoint.description["run"]
    return {"data": facts[2]} if isinstance(facts, list) else facts


def _leave_a_finished_run_alone(trainer: Any, path: Path | None) -> None:
    """fairseq looks at --max-update and --patience only after another update."""
    cfg = trainer.cfg
    reached = {
        "--max-update": 0 < cfg.optimization.max_update <= trainer.get_num_updates(),
        "--patience": 0 < cfg.checkpoint.patience <= patience_state().get("num_runs", 0),
    }
    for limit in filter(reached.get, reached):
        logger.info("%s has reached %s already", path, limit)
        cfg.optimization.max_epoch = -1
