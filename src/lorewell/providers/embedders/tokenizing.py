"""A local model's tokenizer, which the model and the cutting of passages share."""

import threading
from pathlib import Path

from lorewell.providers.embedders.model_files import unloadable

_loading = threading.Lock()
_loaded_tokenizers: dict[tuple[Path, int, bool], "ModelTokenizer"] = {}
"""The tokenizers of this process, by their file's path and modification time, and whether they lower the case."""


class ModelTokenizer:
    """Cuts text into a model's tokens. Several threads may use it at once."""

    def __init__(self, path: Path, *, lowers_case: bool) -> None:
        from tokenizers import Tokenizer, normalizers

        self._tokenizer = Tokenizer.from_file(str(path))
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        if lowers_case:
            own_steps = [self._tokenizer.normalizer] if self._tokenizer.normalizer else []
            self._tokenizer.normalizer = normalizers.Sequence([normalizers.Lowercase(), *own_steps])
        self.special_tokens: int = self._tokenizer.num_special_tokens_to_add(is_pair=False)
        """How many tokens are added to every text."""

    def token_starts(self, text: str) -> list[int]:
        """Return the offset of the character at which each token starts, however long the text is."""
        encoding = self._tokenizer.encode(encodable(text), add_special_tokens=False)
        return [start for start, _end in encoding.offsets]

    def model_input(self, text: str, length: int) -> list[int]:
        """Return the ids of a text's first tokens and of the special ones, at most `length` in all."""
        encoding = self._tokenizer.encode(encodable(text), add_special_tokens=False)
        encoding.truncate(max(length - self.special_tokens, 1))
        ids: list[int] = self._tokenizer.post_process(encoding).ids
        return ids

    def prompt_length(self, prompt: str) -> int:
        """Count the tokens at the start of a model's input that are a prompt's, with any special one before it."""
        encoding = self._tokenizer.encode(prompt)
        ends_in_special_token = encoding.special_tokens_mask[-1:] == [1]
        return len(encoding.ids) - 1 if ends_in_special_token else len(encoding.ids)


def shared_tokenizer(path: Path, *, lowers_case: bool) -> ModelTokenizer:
    """Return the tokenizer in a file, which is loaded once in a process."""
    with _loading:
        try:
            key = (path, path.stat().st_mtime_ns, lowers_case)
            if key not in _loaded_tokenizers:
                _loaded_tokenizers[key] = ModelTokenizer(path, lowers_case=lowers_case)
        except Exception as error:  # the library's errors have no narrower base
            raise unloadable(path.parent, error) from error
        return _loaded_tokenizers[key]


def encodable(text: str) -> str:
    """Replace each lone surrogate, which a tokenizer refuses, with one question mark."""
    return text.encode(errors="replace").decode()
