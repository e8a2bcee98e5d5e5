"""Convert a SmolLM2 folder (Llama architecture, bf16 safetensors) to Q8_0 GGUF, without torch.

python to_gguf.py MODEL_FOLDER OUT.gguf
"""

import json
import struct
import sys
from collections.abc import Iterator
from pathlib import Path

import gguf
import numpy as np

Q8 = gguf.GGMLQuantizationType.Q8_0


def tensors(path: Path) -> Iterator[tuple[str, np.ndarray]]:
    """Yield each tensor of a safetensors file by name, widened from bf16 to float32."""
    raw = np.memmap(path, np.uint8, "r")
    start = 8 + struct.unpack("<Q", raw[:8].tobytes())[0]
    index = json.loads(raw[8:start].tobytes())
    index.pop("__metadata__", None)
    for name, entry in index.items():
        if entry["dtype"] != "BF16":
            raise ValueError(f"{name} is {entry['dtype']}, not BF16")
        first, last = entry["data_offsets"]
        bits = raw[start + first : start + last].view(np.uint16).astype(np.uint32) << 16
        yield name, np.asarray(bits.view(np.float32).reshape(entry["shape"]))


def add_tokenizer(writer: gguf.GGUFWriter, folder: Path) -> None:
    """Write the model's vocabulary, merges and chat template."""
    tokenizer = json.loads((folder / "tokenizer.json").read_bytes())
    ids = tokenizer["model"]["vocab"]
    merges = tokenizer["model"]["merges"]
    special = {token["id"] for token in tokenizer["added_tokens"] if token["special"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(sorted(ids, key=ids.get))
    writer.add_token_types([gguf.TokenType.CONTROL if i in special else gguf.TokenType.NORMAL for i in range(len(ids))])
    writer.add_token_merges([merge if isinstance(merge, str) else " ".join(merge) for merge in merges])
    writer.add_add_bos_token(False)
    writer.add_chat_template(json.loads((folder / "tokenizer_config.json").read_bytes())["chat_template"])


def interleaved(weight: np.ndarray, heads: int) -> np.ndarray:
    """Reorder a projection as llama.cpp wants it: each head's rotary pairs interleaved, not in two halves."""
    halves = weight.reshape(heads, 2, -1, weight.shape[1])
    return halves.transpose(0, 2, 1, 3).reshape(weight.shape)


def convert(folder: Path, out: Path) -> None:
    """Write the model in a folder as one GGUF file."""
    config = json.loads((folder / "config.json").read_bytes())
    heads = config["num_attention_heads"]
    kv_heads = config["num_key_value_heads"]
    writer = gguf.GGUFWriter(out, "llama")
    writer.add_name(folder.name)
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(heads)
    writer.add_head_count_kv(kv_heads)
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_rope_dimension_count(config["hidden_size"] // heads)
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    add_tokenizer(writer, folder)

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for key, weight in tensors(folder / "model.safetensors"):
        if "q_proj" in key:
            weight = interleaved(weight, heads)
        elif "k_proj" in key:
            weight = interleaved(weight, kv_heads)
        name = names.get_name(key, try_suffixes=(".weight",))
        if weight.ndim == 2:
            writer.add_tensor(name, gguf.quantize(weight, Q8), raw_dtype=Q8)
        else:
            writer.add_tensor(name, weight)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


if __name__ == "__main__":
    convert(Path(sys.argv[1]), Path(sys.argv[2]))
