import onnxruntime
import pytest
from onnx import TensorProto, helper

from polysumm import PolysummError
from polysumm.encoders.sessions import open_session

CUDA = "CUDAExecutionProvider"

pytestmark = pytest.mark.skipif(CUDA in onnxruntime.get_available_providers(), reason="the GPU would work")


@pytest.fixture
def graph():
    given, result = (helper.make_tensor_value_info(name, TensorProto.FLOAT, [1]) for name in "xy")
    graph = helper.make_graph([helper.make_node("Neg", ["x"], ["y"])], "negation", [given], [result])
    return helper.make_model(
        graph, ir_version=9, opset_imports=[helper.make_opsetid("", 17)]
    ).SerializeToString()


@pytest.fixture
def gpu_build(monkeypatch):
    """As onnxruntime-gpu on a machine where CUDA does not work."""
    monkeypatch.setattr(onnxruntime, "get_available_providers", lambda: [CUDA, "CPUExecutionProvider"])


def test_the_cpu_build_is_refused_a_gpu(graph):
    assert open_session(graph).run(None, {"x": [2.0]})[0] == [-2.0]
    with pytest.raises(PolysummError, match="onnxruntime-gpu in place"):
        open_session(graph, "cuda")


@pytest.mark.filterwarnings("ignore:Specified provider")
def test_a_session_that_took_the_cpu_instead_is_refused(graph, gpu_build):
    with pytest.raises(PolysummError, match="cannot use the GPU; install"):
        open_session(graph, "cuda")


def test_a_gpu_that_fails_is_one_line_and_prints_nothing(graph, gpu_build, monkeypatch, capfd):
    def fail(*_):
        raise RuntimeError("CUDA failure 35:\ndriver version is insufficient")

    monkeypatch.setattr(onnxruntime.InferenceSession, "_create_inference_session", fail)
    with pytest.raises(PolysummError, match="CUDA failure 35: driver"):
        open_session(graph, "cuda")
    assert capfd.readouterr().out == ""
