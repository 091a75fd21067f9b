"""tiny_models.py FOLDER: writes models of a few hundred kilobytes, each with a Modelfile for `ollama create`.

They know nothing. They let the tests meet a real server's tokenizer, grammar, limits and digests.
"""
import string
import sys
from pathlib import Path

import gguf
import numpy as np

WIDTH = 32
ANSWER = '{"situation":"a▁favour▁is▁asked","fits":[1,2,3]}'
Kind = gguf.TokenType


def begin(path: Path, architecture: str, context: int, vocabulary: dict[str, int]) -> gguf.GGUFWriter:
    """One layer with one head."""
    model = gguf.GGUFWriter(path, architecture)
    for key, number in {"context_length": context, "embedding_length": WIDTH, "feed_forward_length": WIDTH,
                        "block_count": 1, "attention.head_count": 1}.items():
        model.add_uint32(f"{architecture}.{key}", number)
    model.add_file_type(gguf.LlamaFileType.ALL_F32)
    model.add_tokenizer_model(architecture)
    model.add_token_list(list(vocabulary))
    model.add_token_types(list(vocabulary.values()))
    return model


def save(model: gguf.GGUFWriter, path: Path, tensors: dict[str, np.ndarray]) -> None:
    for name, tensor in tensors.items():
        model.add_tensor(name, tensor.astype(np.float32))
    model.write_header_to_file()
    model.write_kv_data_to_file()
    model.write_tensors_to_file()
    model.close()
    path.with_suffix(".Modelfile").write_text(f"FROM ./{path.name}\nPARAMETER num_thread 1\n")


def write_judge(path: Path, replies: list[str], context: int) -> None:
    """Says the first of `replies` that the server's grammar allows, and stops. A letter of a prompt is one token.

    Each reply is a single token, and the layer is all zeros, so the next token depends on the last one alone.
    """
    vocabulary = {"<unk>": Kind.UNKNOWN, "<s>": Kind.CONTROL, "</s>": Kind.CONTROL}
    vocabulary |= {f"<0x{byte:02X}>": Kind.BYTE for byte in range(256)}
    vocabulary |= dict.fromkeys(["▁", *replies], Kind.NORMAL)
    tokens = list(vocabulary)
    asked, answered = np.eye(WIDTH)[:2]
    states = np.array([answered if token in replies else asked for token in tokens])
    liking = np.zeros_like(states)
    liking[tokens.index("</s>")] = 8 * answered
    for rank, reply in enumerate(replies):
        liking[tokens.index(reply)] = (8 - 2 * rank) * asked

    model = begin(path, "llama", context, vocabulary)
    model.add_token_scores([0.0] * len(tokens))
    model.add_layer_norm_rms_eps(1e-6)
    tensors = {"token_embd": states, "output": liking}
    tensors |= dict.fromkeys(["output_norm", "blk.0.attn_norm", "blk.0.ffn_norm"], np.ones(WIDTH))
    for part in "attn_q attn_k attn_v attn_output ffn_gate ffn_up ffn_down".split():
        tensors[f"blk.0.{part}"] = np.zeros((WIDTH, WIDTH))
    save(model, path, {f"{name}.weight": tensor for name, tensor in tensors.items()})


def write_embedder(path: Path, seed: int, context: int) -> None:
    """A BERT with random weights, to which a letter is one token."""
    marks = {"padding": "[PAD]", "unknown": "[UNK]", "bos": "[CLS]", "seperator": "[SEP]"}  # as GGUF spells them
    vocabulary = dict.fromkeys(marks.values(), Kind.CONTROL)
    for letter in string.ascii_lowercase + string.digits:
        vocabulary |= dict.fromkeys([letter, "▁" + letter], Kind.NORMAL)
    model = begin(path, "bert", context, vocabulary)
    for number, mark in enumerate(marks):
        model.add_uint32(f"tokenizer.ggml.{mark}_token_id", number)
    model.add_token_type_count(2)
    model.add_layer_norm_eps(1e-6)
    model.add_causal_attention(False)
    model.add_pooling_type(gguf.PoolingType.MEAN)

    random = np.random.default_rng(seed)
    tensors = {"token_embd.weight": random.normal(size=(len(vocabulary), WIDTH)),
               "token_types.weight": np.zeros((2, WIDTH)), "position_embd.weight": np.zeros((context, WIDTH))}
    layers = dict.fromkeys(["token_embd_norm", "blk.0.attn_output_norm", "blk.0.layer_output_norm"], np.ones(WIDTH))
    for part in "attn_q attn_k attn_v attn_output ffn_up ffn_down".split():
        layers[f"blk.0.{part}"] = random.normal(scale=0.1, size=(WIDTH, WIDTH))
    for name, weights in layers.items():
        tensors |= {f"{name}.weight": weights, f"{name}.bias": np.zeros(WIDTH)}
    save(model, path, tensors)


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    write_judge(folder / "judge.gguf", [ANSWER], 8192)
    write_judge(folder / "lazy-judge.gguf", ["{▁}", ANSWER], 8192)
    write_judge(folder / "narrow-judge.gguf", [ANSWER], 512)
    write_embedder(folder / "embedder.gguf", 1, 512)
    write_embedder(folder / "other-embedder.gguf", 2, 512)
    write_embedder(folder / "wide-embedder.gguf", 3, 8192)
