from ctranslate2.converters import TransformersConverter

from polysumm.seq2seq.published import converted_folder


def test_the_model_is_the_one_that_ctranslate2_makes_with_torch(tmp_path):
    ours = converted_folder("openai/whisper-tiny", "int8", lambda folder: None)
    TransformersConverter("openai/whisper-tiny").convert(tmp_path, quantization="int8", force=True)
    for name in "model.bin", "vocabulary.json":
        is_same = (ours / name).read_bytes() == (tmp_path / name).read_bytes()
        assert is_same, name
