"""How a model wants to be run, as its sentence-transformers files say: its pooling, its prompts and its length."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lorewell.providers.embedders import pooling
from lorewell.providers.embedders.model_files import unloadable

_DEFAULT_LENGTH = 256
_LONGEST = 512  # the time for a text grows with the square of its length
_POOLING_FOLDER = "1_Pooling"
_POOLING_FLAGS = {
    "pooling_mode_cls_token": "cls",
    "pooling_mode_max_tokens": "max",
    "pooling_mode_mean_tokens": "mean",
    "pooling_mode_mean_sqrt_len_tokens": "mean_sqrt_len_tokens",
    "pooling_mode_weightedmean_tokens": "weightedmean",
    "pooling_mode_lasttoken": "lasttoken",
}
"""The older spelling of each pooling, in the order in which their vectors are joined."""
_PASSAGE_PROMPTS = ("document", "passage", "corpus")


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """How to get a model's vector for a text. The defaults are for a model that does not say."""

    length: int = _DEFAULT_LENGTH
    """The most tokens that the model is given, with its special ones."""
    pooling: tuple[str, ...] = ("mean",)
    """How the tokens' vectors become one. Several ways give their vectors end to end."""
    pools_prompt: bool = True
    query_prompt: str = ""
    passage_prompt: str = ""
    lowers_case: bool = False
    """Whether text must be put in lower case, which the tokenizer does not do itself."""
    dimensions: int | None = None
    """How many of the vector's first numbers are kept, if not all."""
    other_steps: tuple[str, ...] = ()
    """Steps that Lorewell cannot take on a graph's output, such as "a Dense module"."""


def read_recipe(folder: Path) -> Recipe:
    """Read a model's recipe from its folder."""
    try:
        transformer = _read_object(folder / "sentence_bert_config.json")
        tokenizer = _read_object(folder / "tokenizer_config.json")
        pooler = _read_object(folder / _POOLING_FOLDER / "config.json")
        whole = _read_object(folder / "config_sentence_transformers.json")
        modes = _pooling_modes(pooler)
        unknown_poolings = [f"the pooling {mode}" for mode in modes if mode not in pooling.MODES]
        query_prompt, passage_prompt = _prompts(whole)
        return Recipe(
            length=_length(folder, transformer, tokenizer),
            pooling=modes,
            pools_prompt=bool(pooler.get("include_prompt", True)),
            query_prompt=query_prompt,
            passage_prompt=passage_prompt,
            lowers_case=bool(transformer.get("do_lower_case")) and not tokenizer.get("do_lower_case"),
            dimensions=int(whole["truncate_dim"]) if whole.get("truncate_dim") else None,
            other_steps=(*unknown_poolings, *_other_modules(folder)),
        )
    except (OSError, ValueError, TypeError, KeyError, AttributeError) as error:
        raise unloadable(folder, error) from error


def read_first_recipe(folder: Path) -> Recipe:
    """Read only as much of a model's recipe as Lorewell's first release did. Stores hold vectors made that way."""
    try:
        trained = _read_object(folder / "sentence_bert_config.json").get("max_seq_length") or _DEFAULT_LENGTH
        allowed = _read_object(folder / "tokenizer_config.json").get("model_max_length") or trained
        is_cls = _read_object(folder / _POOLING_FOLDER / "config.json").get("pooling_mode_cls_token")
        return Recipe(length=int(min(trained, allowed)), pooling=("cls",) if is_cls else ("mean",))
    except (OSError, ValueError, TypeError) as error:
        raise unloadable(folder, error) from error


def _read_object(path: Path) -> dict[str, Any]:
    """Read one of a model's JSON files, all of which are optional."""
    if not path.is_file():
        return {}
    return dict(json.loads(path.read_bytes()))


def _length(folder: Path, transformer: dict[str, Any], tokenizer: dict[str, Any]) -> int:
    """Return the most tokens that a text may have: what the model was trained on, within what it can take."""
    # Newer versions of sentence-transformers save that length as the tokenizer's.
    unstated = _LONGEST if (folder / "modules.json").is_file() else _DEFAULT_LENGTH
    positions = _read_object(folder / "config.json").get("max_position_embeddings")
    limits = [transformer.get("max_seq_length") or unstated, tokenizer.get("model_max_length"), positions, _LONGEST]
    return int(min(limit for limit in limits if limit and limit > 0))


def _pooling_modes(pooler: dict[str, Any]) -> tuple[str, ...]:
    """List the poolings that a model asks for, in either spelling."""
    named = pooler.get("pooling_mode")
    if isinstance(named, str):
        return (named,)
    if named:
        return tuple(map(str, named))
    flags = [name for name in pooler if name.startswith("pooling_mode_") and pooler[name]]
    modes = [mode for flag, mode in _POOLING_FLAGS.items() if flag in flags]
    modes.extend(flag for flag in flags if flag not in _POOLING_FLAGS)
    return tuple(modes) or ("mean",)


def _prompts(whole: dict[str, Any]) -> tuple[str, str]:
    """Return the prompt for a query and the one for a passage. A model with neither uses its default one for both."""
    prompts = whole.get("prompts") or {}
    query = prompts.get("query") or ""
    passage = next((prompts[name] for name in _PASSAGE_PROMPTS if prompts.get(name)), "")
    if query or passage:
        return str(query), str(passage)
    default = str(prompts.get(whole.get("default_prompt_name")) or "")
    return default, default


def _other_modules(folder: Path) -> list[str]:
    """Describe the model's modules other than the usual three in their usual places."""
    path = folder / "modules.json"
    if not path.is_file():
        return []
    others = []
    for module in json.loads(path.read_bytes()):
        kind = module["type"].rpartition(".")[2]
        is_usual = kind == "Normalize" or (kind, module["path"]) in (("Transformer", ""), ("Pooling", _POOLING_FOLDER))
        if not (is_usual and module["type"].startswith("sentence_transformers.")):
            others.append(f"a {kind} module")
    return others
