"""Embedding in this process, with a model from a folder or from the hub."""

import threading
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from lorewell.core.errors import OutageError
from lorewell.core.settings import Settings
from lorewell.providers.embedders import hub, naming, torch_model
from lorewell.providers.embedders.base import Embedder, Floats, TokenLimit, name_with_prompt
from lorewell.providers.embedders.loading import LoadedOnce
from lorewell.providers.embedders.model_files import ModelFiles
from lorewell.providers.embedders.onnx_model import OnnxModel
from lorewell.providers.embedders.recipe import Recipe, read_first_recipe, read_recipe
from lorewell.providers.embedders.tokenizing import shared_tokenizer
from lorewell.providers.embedders.torch_model import TorchModel

_MANY_TEXTS = 32


class _NamedRecipe(NamedTuple):
    """A model's recipe, with the settings' prompts in it, and the name of the vectors that it gives."""

    recipe: Recipe
    name: str


class LocalEmbedder(Embedder):
    """An embedder that runs a model's graph with ONNX Runtime, or else its weights with sentence-transformers.

    Each part of the model is fetched and loaded when it is first needed. With `as_first_release`, it follows only as
    much of the model's recipe as that release did, to search the vectors that it made.
    """

    def __init__(self, settings: Settings, files: ModelFiles, *, as_first_release: bool = False) -> None:
        super().__init__(settings, naming.name_of_files(files))
        self._files = files
        self._as_first_release = as_first_release
        self._recipe = LoadedOnce(self._load_recipe)
        self._token_limit = LoadedOnce(self._load_token_limit)
        self._model = LoadedOnce(self._load_model)
        self._sought_quantised_graph = False

    @property
    def name(self) -> str:
        """The name of its vectors, which depends on the recipe. While that cannot be had, no vector is made."""
        try:
            return self._recipe.get().name
        except OutageError:
            return super().name

    def token_limit(self, *, download: bool = True) -> TokenLimit | None:
        if not download and self._token_limit.value is None:
            has_recipe = self._files.is_default or self._files.own_folder or self._recipe.value
            if not (has_recipe and self._files.find_tokenizer()):
                return None
        try:
            return self._token_limit.get()
        except OutageError:
            return None

    def is_on_this_machine(self) -> bool:
        """Say whether the files of the model are here, and so is what runs them."""
        return self._has_graph() or (self._files.find_weights() is not None and torch_model.is_installed())

    def warm(self) -> None:
        """Start loading the model's graph in another thread, unless it would have to be downloaded."""
        if not self._has_graph():
            return
        # Imports stay on this thread. Building the session releases the GIL, so it overlaps what the caller does next.
        import onnxruntime  # noqa: F401
        import tokenizers  # noqa: F401

        def load() -> None:
            with suppress(OutageError):  # the first real call reports it
                self._model.get()

        threading.Thread(target=load, name="lorewell-warm").start()

    def begin(self, texts: Sequence[str]) -> Future[Floats] | None:
        """Start embedding passages in another thread, if the model is loaded. Loading it may mean a download."""
        if self._model.value is None:
            return None
        executor = ThreadPoolExecutor(max_workers=1, thread_name_prefix="lorewell-embed")
        try:
            return executor.submit(self.passages, texts)
        except RuntimeError:  # the process is ending, or may have no more threads
            return None
        finally:
            executor.shutdown(wait=False)

    def _query_prompt(self) -> str:
        return self._recipe.get().recipe.query_prompt

    def _passage_prompt(self) -> str:
        return self._recipe.get().recipe.passage_prompt

    def _embed(self, texts: Sequence[str], prompt: str) -> Floats:
        self._model.get()
        if len(texts) >= _MANY_TEXTS and not self._sought_quantised_graph:
            self._change_to_quantised_graph()
        return self._model.get().embed(texts, prompt)

    def _has_graph(self) -> bool:
        return bool(self._files.find_graph() and self._files.find_tokenizer())

    def _change_to_quantised_graph(self) -> None:
        """Fetch the default model's faster graph, on a machine that has only the full one.

        It is tried once, and only for many passages, so that no search and no short note waits for the network.
        """
        self._sought_quantised_graph = True
        with suppress(OutageError):  # the full graph goes on serving
            if self._files.add_quantised_graph():
                self._model.value = self._load_model()

    def _load_recipe(self) -> _NamedRecipe:
        """Read the model's recipe, let the settings override its prompts, and name its vectors."""
        if self._files.is_default:
            first = own = Recipe()  # it has no such files, so its name is known without the hub
        else:
            folder = self._files.obtain_configuration()
            first = read_first_recipe(folder)
            own = first if self._as_first_release else read_recipe(folder)
        recipe = replace(
            own,
            query_prompt=self._settings.embedder_query_prefix or own.query_prompt,
            passage_prompt=self._settings.embedder_passage_prefix or own.passage_prompt,
        )
        name = naming.name_of_files(self._files) + naming.differences(recipe, first)
        return _NamedRecipe(recipe=recipe, name=name_with_prompt(name, recipe.passage_prompt))

    def _load_token_limit(self) -> TokenLimit:
        recipe = self._recipe.get().recipe
        path = self._files.obtain_tokenizer()
        if path is None:
            raise OutageError(f"The embedder {self.name} has no tokenizer.json. {hub.ADVICE}")
        tokenizer = shared_tokenizer(path, lowers_case=recipe.lowers_case)
        taken = tokenizer.special_tokens + len(tokenizer.token_starts(recipe.passage_prompt))
        return TokenLimit(most=max(recipe.length - taken, 1), token_starts=tokenizer.token_starts)

    def _load_model(self) -> OnnxModel | TorchModel:
        """Load the model's graph if that can follow its recipe, and otherwise its weights."""
        recipe = self._recipe.get().recipe
        prefers_weights = bool(recipe.other_steps) and torch_model.is_installed()
        if prefers_weights and self._files.obtain_weights():
            return self._load_weights(recipe)
        try:
            graph = self._files.obtain_graph()
            tokenizer_path = self._files.obtain_tokenizer() if graph else None
        except OutageError:
            if not self.is_on_this_machine():
                raise
            return self._load_weights(recipe)
        if graph is None or tokenizer_path is None:
            return self._load_weights(recipe)
        tokenizer = shared_tokenizer(tokenizer_path, lowers_case=recipe.lowers_case)
        return OnnxModel(tokenizer_path.parent, graph, tokenizer, recipe)

    def _load_weights(self, recipe: Recipe) -> TorchModel:
        """Load the model with sentence-transformers, or say what is missing for that."""
        files = self._files
        model = files.own_folder or files.model
        may_have_weights = files.own_folder is None or files.find_weights() is not None
        if may_have_weights and not torch_model.is_installed():
            raise OutageError(
                f"The embedder {model} has no ONNX file, so it needs PyTorch. {torch_model.HOW_TO_INSTALL}"
            )
        weights = files.obtain_weights()
        if weights is None:
            raise OutageError(
                f"The embedder {model} needs tokenizer.json and model.onnx, or else model.safetensors. {hub.ADVICE}"
            )
        return torch_model.shared_model(weights, recipe)
