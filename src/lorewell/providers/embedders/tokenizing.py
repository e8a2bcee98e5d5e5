"""A local model's tokenizer, which the model and the cutting of passages share."""

import json
import threading
from pathlib import Path
from typing import Any

from lorewell.providers.embedders import hub

_DEFAULT_LENGTH = 256

_loading = threading.Lock()
_loaded_tokenizers: dict[tuple[Path, int], "ModelTokenizer"] = {}
"""The tokenizers of this process, by the path and modification time of their file."""


class ModelTokenizer:
    """Cuts text into a model's tokens. Several threads may use it at once."""

    def __init__(self, folder: Path) -> None:
        from tokenizers import Tokenizer

        self._tokenizer = Tokenizer.from_file(str(folder / hub.TOKENIZER))
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        special_tokens = self._tokenizer.num_special_tokens_to_add(is_pair=False)
        self.most: int = _length(folder) - special_tokens
        """How many tokens the model reads, besides its special ones."""

    def token_starts(self, text: str) -> list[int]:
        """Return the offset of the character at which each token starts, however long the text is."""
        encoding = self._tokenizer.encode(_encodable(text), add_special_tokens=False)
        return [start for start, _end in encoding.offsets]

    def model_input(self, text: str) -> list[int]:
        """Return the ids of as many of a text's tokens as the model reads, with its special tokens."""
        encoding = self._tokenizer.encode(_encodable(text), add_special_tokens=False)
        encoding.truncate(self.most)
        ids: list[int] = self._tokenizer.post_process(encoding).ids
        return ids


def shared_tokenizer(folder: Path) -> ModelTokenizer:
    """Return the tokenizer in a model's folder, which is loaded once in a process."""
    with _loading:
        try:
            key = (folder, (folder / hub.TOKENIZER).stat().st_mtime_ns)
            if key not in _loaded_tokenizers:
                _loaded_tokenizers[key] = ModelTokenizer(folder)
        except Exception as error:  # the library's errors have no narrower base
            raise hub.unloadable(folder, error) from error
        return _loaded_tokenizers[key]


def read_config(path: Path) -> dict[str, Any]:
    """Read one of a model's JSON files, all of which are optional."""
    if not path.is_file():
        return {}
    return dict(json.loads(path.read_bytes()))


def _length(folder: Path) -> int:
    """Return the most tokens that a text may have: what the model was trained on, within what its tokenizer allows."""
    trained = read_config(folder / "sentence_bert_config.json").get("max_seq_length") or _DEFAULT_LENGTH
    allowed = read_config(folder / "tokenizer_config.json").get("model_max_length") or trained
    return int(min(trained, allowed))


def _encodable(text: str) -> str:
    """Replace each lone surrogate, which the tokenizer refuses, with one question mark."""
    return text.encode(errors="replace").decode()
