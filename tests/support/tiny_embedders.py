"""Tiny embedding models, built on the spot, and a stand-in for the hub that offers them.

Each is a BERT with no layers: a token's vector is the normalised sum of its word's and its position's. The same numbers
are saved as an ONNX graph and as PyTorch weights.
"""

import hashlib
import json
import struct

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper
from tokenizers import Tokenizer, models, pre_tokenizers, processors

from tests.support.standins import StandIn

WORDS = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "query", "passage", ":", "apricot", "jam", "bicycle", "bell", "cherry"]
WIDTH = 16
POSITIONS = 600
REVISION = "1" * 40

_MODULE_FOLDERS = {"Transformer": "", "Pooling": "1_Pooling", "Dense": "2_Dense", "Normalize": "3_Normalize"}


def build_model(folder, *, graph=True, pooling=None, transformer=None, whole=None, dense=False):
    """Save a model, and return its folder as text. The three dictionaries are its sentence-transformers files."""
    random = np.random.default_rng(0)
    words = random.normal(size=(len(WORDS), WIDTH)).astype(np.float32)
    positions = random.normal(scale=0.3, size=(POSITIONS, WIDTH)).astype(np.float32)
    kinds = ["Transformer", "Pooling", "Dense", "Normalize"] if dense else ["Transformer", "Pooling", "Normalize"]
    files = {
        "config.json": {
            "model_type": "bert",
            "vocab_size": len(WORDS),
            "hidden_size": WIDTH,
            "num_hidden_layers": 0,
            "num_attention_heads": 1,
            "max_position_embeddings": POSITIONS,
        },
        "tokenizer_config.json": {
            "tokenizer_class": "PreTrainedTokenizerFast",
            "pad_token": "[PAD]",
            "cls_token": "[CLS]",
            "sep_token": "[SEP]",
        },
        "modules.json": [_module(number, kind) for number, kind in enumerate(kinds)],
        "sentence_bert_config.json": {"max_seq_length": 256} if transformer is None else transformer,
        "config_sentence_transformers.json": whole or {},
        "1_Pooling/config.json": {"word_embedding_dimension": WIDTH, **(pooling or {})},
    }
    if dense:
        files["2_Dense/config.json"] = {"in_features": WIDTH, "out_features": 4, "bias": False}
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(json.dumps(content))
    _save_tokenizer(folder / "tokenizer.json")
    _save_tensors(folder / "model.safetensors", _bert_tensors(words, positions))
    if dense:
        _save_tensors(folder / "2_Dense/model.safetensors", {"linear.weight": words[:4] / 10})
    if graph:
        _save_graph(folder / "model.onnx", words, positions)
    return str(folder)


class Hub(StandIn):
    """A hub that offers each folder within `root` as the model OWNER/FOLDER. `asked` has the paths that were sought."""

    def __init__(self, root):
        super().__init__()
        self.root = root
        self.asked = []
        self.server.RequestHandlerClass = type("Handler", (self.server.RequestHandlerClass,), {"do_HEAD": _answer_head})

    def get(self, path, headers):
        self.asked.append(path)
        parts = path.partition("?")[0].strip("/").split("/")
        if self.status != 200:
            return self.status, b"{}"
        if parts[:2] == ["api", "models"]:
            folder = self.root / parts[3]
            names = [file.relative_to(folder).as_posix() for file in folder.rglob("*") if file.is_file()]
            about = {"id": "/".join(parts[2:4]), "sha": REVISION, "siblings": [{"rfilename": name} for name in names]}
            return 200, json.dumps(about).encode()
        data = self.root.joinpath(parts[1], *parts[4:]).read_bytes()
        return 200, data, {"X-Repo-Commit": REVISION, "ETag": hashlib.sha1(data).hexdigest()}


def _answer_head(handler):
    status, data, *headers = handler.server.stand_in.get(handler.path, handler.headers)
    handler.send_response(status)
    handler.send_header("Content-Length", len(data))
    for name, value in dict(*headers).items():
        handler.send_header(name, value)
    handler.end_headers()


def _module(number, kind):
    return {
        "idx": number,
        "name": str(number),
        "path": _MODULE_FOLDERS[kind],
        "type": f"sentence_transformers.models.{kind}",
    }


def _save_tokenizer(path):
    tokenizer = Tokenizer(models.WordLevel({word: number for number, word in enumerate(WORDS)}, unk_token="[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.post_processor = processors.TemplateProcessing(
        single="[CLS] $A [SEP]", special_tokens=[("[CLS]", 2), ("[SEP]", 3)]
    )
    tokenizer.save(str(path))


def _bert_tensors(words, positions):
    return {
        "embeddings.word_embeddings.weight": words,
        "embeddings.position_embeddings.weight": positions,
        "embeddings.token_type_embeddings.weight": np.zeros((2, WIDTH), np.float32),
        "embeddings.LayerNorm.weight": np.ones(WIDTH, np.float32),
        "embeddings.LayerNorm.bias": np.zeros(WIDTH, np.float32),
        "pooler.dense.weight": np.zeros((WIDTH, WIDTH), np.float32),
        "pooler.dense.bias": np.zeros(WIDTH, np.float32),
    }


def _save_tensors(path, tensors):
    """Write a safetensors file: the length of a JSON header, the header, and the numbers."""
    header = {"__metadata__": {"format": "pt"}}
    data = b""
    for name, tensor in tensors.items():
        header[name] = {"dtype": "F32", "shape": tensor.shape, "data_offsets": [len(data), len(data) + tensor.nbytes]}
        data += tensor.tobytes()
    encoded = json.dumps(header).encode()
    encoded += b" " * (-len(encoded) % 8)
    path.write_bytes(struct.pack("<Q", len(encoded)) + encoded + data)


def _save_graph(path, words, positions):
    nodes = [
        helper.make_node("Gather", ["words", "input_ids"], ["of_words"]),
        helper.make_node("Gather", ["positions", "position_ids"], ["of_positions"]),
        helper.make_node("Add", ["of_words", "of_positions"], ["sum"]),
        helper.make_node("LayerNormalization", ["sum", "scale"], ["last_hidden_state"], epsilon=1e-12),
    ]
    inputs = [
        helper.make_tensor_value_info(name, TensorProto.INT64, [1, "n"]) for name in ("input_ids", "position_ids")
    ]
    output = helper.make_tensor_value_info("last_hidden_state", TensorProto.FLOAT, [1, "n", WIDTH])
    constants = {"words": words, "positions": positions, "scale": np.ones(WIDTH, np.float32)}
    initializers = [numpy_helper.from_array(array, name) for name, array in constants.items()]
    graph = helper.make_graph(nodes, "tiny", inputs, [output], initializers)
    onnx.save(helper.make_model(graph, ir_version=8, opset_imports=[helper.make_opsetid("", 17)]), path)
