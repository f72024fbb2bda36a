import ctranslate2
import pytest

from polysumm import PolysummError
from polysumm.request import Runtime
from polysumm.seq2seq.opening import open_translator


def test_a_gpu_without_cudas_libraries_fails_on_opening_and_in_one_line(tmp_path, monkeypatch):
    class Translator:
        def __init__(self, *arguments, **options):
            pass

        def translate_batch(self, *arguments, **options):
            raise RuntimeError("Library libcublas.so.12 is not found or cannot be loaded")

    monkeypatch.setattr(ctranslate2, "get_cuda_device_count", lambda: 1)
    monkeypatch.setattr(ctranslate2, "Translator", Translator)
    with pytest.raises(
        PolysummError, match=r"on cuda: Library libcublas\.so\.12 .* needs CUDA 12's libraries"
    ):
        open_translator(tmp_path, Runtime("cuda", "fp16"))


def test_damaged_weights_and_a_precision_that_the_cpu_lacks(tmp_path):
    (tmp_path / "model.bin").write_bytes(b"\x06\0\0\0")
    with pytest.raises(PolysummError, match="cannot load the model on cpu"):
        open_translator(tmp_path, Runtime())
    with pytest.raises(PolysummError, match="fp16 needs --device cuda"):
        open_translator(tmp_path, Runtime(precision="fp16"))
