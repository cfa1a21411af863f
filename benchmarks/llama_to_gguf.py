"""Downloads a Llama-shaped model with SmolLM's tokenizer, and writes it as GGUF for llama.cpp.

Usage: llama_to_gguf.py MODEL FILE. It needs gguf, huggingface_hub, ml_dtypes and safetensors.
"""

import json
import sys
from pathlib import Path
from typing import Any

import gguf
import ml_dtypes  # noqa: F401 (teaches numpy bfloat16, which the weights are stored in)
import numpy
from huggingface_hub import snapshot_download
from safetensors.numpy import load_file

FILES = ["config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"]


def describe_network(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    for record, key in (
        (writer.add_block_count, "num_hidden_layers"),
        (writer.add_context_length, "max_position_embeddings"),
        (writer.add_embedding_length, "hidden_size"),
        (writer.add_feed_forward_length, "intermediate_size"),
        (writer.add_head_count, "num_attention_heads"),
        (writer.add_head_count_kv, "num_key_value_heads"),
        (writer.add_layer_norm_rms_eps, "rms_norm_eps"),
        (writer.add_rope_freq_base, "rope_theta"),
    ):
        record(config[key])


def describe_tokenizer(writer: gguf.GGUFWriter, folder: Path) -> None:
    tokenizer = json.loads((folder / "tokenizer.json").read_text("utf-8"))
    by_id = {number: token for token, number in tokenizer["model"]["vocab"].items()}
    control = {added["id"] for added in tokenizer["added_tokens"]}
    ids = range(len(by_id))
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list([by_id[number] for number in ids])
    writer.add_token_types(
        [gguf.TokenType.CONTROL if number in control else gguf.TokenType.NORMAL for number in ids]
    )
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer)
    writer.add_add_bos_token(False)


def interleaved(weights: Any, head_size: int) -> Any:
    """Hugging Face rotates a head's first half against its second; llama.cpp, neighbouring rows."""
    rows = numpy.arange(len(weights))
    head, place = divmod(rows, head_size)
    return weights[head * head_size + place % 2 * (head_size // 2) + place // 2]


def convert(folder: Path, target: Path) -> None:
    config = json.loads((folder / "config.json").read_text("utf-8"))
    unfinished = target.with_suffix(".part")
    writer = gguf.GGUFWriter(unfinished, "llama")
    describe_network(writer, config)
    describe_tokenizer(writer, folder)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for name, stored in load_file(folder / "model.safetensors").items():
        # conda-forge builds for old processors, on which half precision is several times slower.
        weights = stored.astype(numpy.float32)
        if name.endswith(("q_proj.weight", "k_proj.weight")):
            weights = interleaved(weights, config["hidden_size"] // config["num_attention_heads"])
        writer.add_tensor(names.get_name(name, try_suffixes=[".weight"]), weights)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    unfinished.replace(target)


if __name__ == "__main__":
    model, file = sys.argv[1:]
    convert(Path(snapshot_download(model, allow_patterns=FILES)), Path(file))
