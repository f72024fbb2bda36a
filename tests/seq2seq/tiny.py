"""Tiny models with random weights, in the files that each family is published with."""

import io
import json
from functools import cache
from pathlib import Path

import sentencepiece
import tokenizers
import torch
import transformers
from transformers.models.nllb.tokenization_nllb import FAIRSEQ_LANGUAGE_CODES as NLLB_CODES

ARTICLES = Path(__file__).resolve().parents[2] / "examples" / "sample" / "articles"
LINES = [
    line for path in sorted(ARTICLES.glob("[de][en]-*")) for line in path.read_text("utf-8").splitlines()
]
PIECES = 300
WINDOW = 128


@cache
def pieces(**options):
    model = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(LINES),
        model_writer=model,
        vocab_size=PIECES,
        num_threads=1,
        minloglevel=2,
        **options,
    )
    return model.getvalue()


def piece_list(model):
    processor = sentencepiece.SentencePieceProcessor(model_proto=model)
    return processor.id_to_piece(list(range(len(processor))))


def write_json(path, content):
    path.write_text(json.dumps(content), "utf-8")


def published_weights(model, family):
    """As older versions of transformers pickled them, which is how all but BART are published."""
    weights = model.state_dict()
    if family == "MT5":  # its output layer is not its embeddings
        weights["lm_head.weight"] = torch.randn_like(weights["lm_head.weight"])
    if family in ("Pegasus", "Marian"):
        left_out = ("lm_head.weight", "embed_positions.weight")
        weights = {name: values for name, values in weights.items() if not name.endswith(left_out)}
    return weights


def save(folder, family, tokenizer, generation=None, **config):
    """`generation` goes into config.json, where models from before 2023 have it."""
    if family in ("T5", "MT5"):
        sizes = {"d_kv": 8, "d_ff": 32, "num_layers": 1, "num_heads": 2, "decoder_start_token_id": 0}
    else:
        layer = {"layers": 1, "attention_heads": 2, "ffn_dim": 32}
        sizes = {f"{side}_{name}": size for side in ("encoder", "decoder") for name, size in layer.items()}
        # Weights this large make the output depend on every token.
        sizes |= {"max_position_embeddings": WINDOW, "init_std": 0.6}
    torch.manual_seed(0)
    settings = getattr(transformers, f"{family}Config")(d_model=16, **sizes | config)
    model = transformers.AutoModelForSeq2SeqLM.from_config(settings)
    model.save_pretrained(folder)
    (folder / "generation_config.json").unlink()
    if family != "Bart":
        (folder / "model.safetensors").unlink()
        torch.save(published_weights(model, family), folder / "pytorch_model.bin")
    write_json(folder / "config.json", json.loads((folder / "config.json").read_text()) | (generation or {}))
    write_json(folder / "tokenizer_config.json", tokenizer)
    return folder


def bart(folder, **generation):
    model = tokenizers.ByteLevelBPETokenizer()
    special = ["<s>", "<pad>", "</s>", "<unk>"]
    model.train_from_iterator(LINES, 2 * PIECES, special_tokens=special, show_progress=False)
    model.save_model(str(folder))
    return save(
        folder, "Bart", {}, {"forced_bos_token_id": 0} | generation, vocab_size=model.get_vocab_size()
    )


def mt5(folder, **generation):
    (folder / "spiece.model").write_bytes(pieces(pad_id=0, eos_id=1, unk_id=2, bos_id=-1))
    tokenizer = {"tokenizer_class": "T5Tokenizer", "extra_ids": 0}
    generation |= {"tie_word_embeddings": False}
    return save(folder, "MT5", tokenizer, generation, vocab_size=PIECES + 12, initializer_factor=3.0)


def pegasus(folder, **generation):
    model = pieces(pad_id=0, eos_id=1, unk_id=2, bos_id=-1, user_defined_symbols="<n>")
    (folder / "spiece.model").write_bytes(model)
    return save(folder, "Pegasus", {}, generation, vocab_size=PIECES + 103, scale_embedding=True)


def mbart(folder, languages=52, **generation):
    """With 25 languages, or 52 as in mBART-50. de_DE is token PIECES + 3."""
    (folder / "sentencepiece.bpe.model").write_bytes(pieces())
    tokenizer = {"tokenizer_class": "MBartTokenizer" if languages == 25 else "MBart50Tokenizer"}
    return save(
        folder, "MBart", tokenizer, generation, vocab_size=PIECES + languages + 2, scale_embedding=True
    )


def m2m100(folder):
    (folder / "sentencepiece.bpe.model").write_bytes(pieces())
    tokens = ["<s>", "<pad>", "</s>", "<unk>", *piece_list(pieces())[:2:-1]]
    write_json(folder / "vocab.json", {token: number for number, token in enumerate(tokens)})
    return save(folder, "M2M100", {"src_lang": None, "tgt_lang": None}, vocab_size=len(tokens) + 100 + 8)


def nllb(folder):
    model = tokenizers.SentencePieceBPETokenizer()
    special = ["<s>", "<pad>", "</s>", "<unk>"]
    model.train_from_iterator(LINES, 3 * PIECES, 1, special_tokens=special, show_progress=False)
    learned = json.loads(model.to_str())["model"]
    tokenizer = transformers.NllbTokenizer(learned["vocab"], list(map(tuple, learned["merges"])))
    tokenizer.backend_tokenizer.save(str(folder / "tokenizer.json"))
    settings = {"tokenizer_class": "NllbTokenizer", "additional_special_tokens": NLLB_CODES}
    return save(folder, "M2M100", settings, vocab_size=len(tokenizer) + 2)


def opus(folder, source, target, target_tokens=(), **config):
    for name in ("source.spm", "target.spm"):
        (folder / name).write_bytes(pieces())
    tokens = ["</s>", "<unk>", *piece_list(pieces())[3:], *target_tokens, "<pad>"]
    write_json(folder / "vocab.json", {token: number for number, token in enumerate(tokens)})
    pad = len(tokens) - 1
    config |= {
        "vocab_size": pad + 1,
        "pad_token_id": pad,
        "decoder_start_token_id": pad,
        "scale_embedding": True,
    }
    languages = {"source_lang": source, "target_lang": target}
    return save(folder, "Marian", languages, {"bad_words_ids": [[pad]]}, **config)


def generated(folder, text, tokenizer_options=None, **options):
    """What transformers writes, with single spaces."""
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder, **tokenizer_options or {})
    model = transformers.AutoModelForSeq2SeqLM.from_pretrained(folder)
    tokens = model.generate(**tokenizer(text, return_tensors="pt"), **options)
    return " ".join(tokenizer.decode(tokens[0], skip_special_tokens=True).split())
