"""The `llama` backend. It uses the C interface, since `Llama` cannot batch branches."""

import ctypes
import os
from collections.abc import Sequence
from pathlib import Path

import llama_cpp as llama
import numpy as np
import psutil
from llama_cpp.llama_chat_format import Jinja2ChatFormatter

from engine.ports import Floats
from models.language.catalog import gguf_path
from models.language.interface import BackendError, Chat, Description
from models.language.local import BRANCHES, CONTEXT, LocalModel
from models.language.tree import Node, Tokens

# Asking any other architecture for a middle layer may abort the process.
WITH_LAYERS = {"llama", "qwen3", "qwen3moe", "granite"}


class LlamaModel(LocalModel):
    def __init__(self, name: str) -> None:
        path = gguf_path(name)
        llama.llama_backend_init()
        offload = bool(llama.llama_supports_gpu_offload())
        settings = llama.llama_model_default_params()
        settings.n_gpu_layers = 2**31 - 1 if offload else 0
        model = llama.llama_model_load_from_file(os.fsencode(path), settings)
        if not model:
            raise BackendError(f"{path}: llama.cpp cannot load it; is it a whole GGUF file?")
        sizes = llama.llama_context_default_params()
        sizes.n_ctx = sizes.n_batch = CONTEXT
        sizes.n_seq_max, sizes.kv_unified = BRANCHES + 1, True
        sizes.n_threads = sizes.n_threads_batch = min(psutil.cpu_count(logical=False) or 2, 8)
        context, vocab = (
            llama.llama_init_from_model(model, sizes),
            llama.llama_model_get_vocab(model),
        )
        if not context or not vocab:
            raise BackendError(f"{path}: too little memory to run it")
        self._model, self._context, self._vocab = model, context, vocab
        self._batch = llama.llama_batch_init(CONTEXT, 0, BRANCHES + 1)
        self._watched: set[int] = set()
        self._branches: set[int] = set()
        readable = self._fact("general.architecture") in WITH_LAYERS
        shape = (llama.llama_model_n_layer(model), llama.llama_model_n_embd(model))
        device = "gpu" if offload else "cpu"
        self.description = Description(
            "llama", Path(path).stem, device, *(shape if readable else ())
        )

    def tokenize(self, text: str, *, first: bool = False) -> Tokens:
        data = text.encode()
        room = (llama.llama_token * (len(data) + 2))()
        count = llama.llama_tokenize(self._vocab, data, len(data), room, len(room), first, True)
        return tuple(room[:count])

    def _text(self, tokens: list[int], *, special: bool = False) -> str:
        room, given = (
            ctypes.create_string_buffer(256 * len(tokens)),
            llama.llama_token * len(tokens),
        )
        size = llama.llama_detokenize(
            self._vocab, given(*tokens), len(tokens), room, len(room), False, special
        )
        return room.raw[:size].decode(errors="replace")

    def _ends(self, token: int) -> bool:
        return bool(llama.llama_vocab_is_eog(self._vocab, token))

    def _fact(self, key: str) -> str:
        room = ctypes.create_string_buffer(2**17)
        llama.llama_model_meta_val_str(self._model, key.encode(), room, len(room))
        return room.value.decode()

    def _chat(self, messages: Chat) -> str:
        if not (template := self._fact("tokenizer.chat_template")):
            raise BackendError(f"{self.description.name} has no chat template")
        marks = (llama.llama_vocab_eos(self._vocab), llama.llama_vocab_bos(self._vocab))
        end, start = (self._text([mark], special=True) if mark >= 0 else "" for mark in marks)
        render = Jinja2ChatFormatter(template, end, start)
        return render(messages=messages, enable_thinking=False).prompt  # type: ignore[arg-type,unused-ignore]

    def _run(
        self, keep: int, nodes: list[Node], rows: list[int], layers: Sequence[int]
    ) -> tuple[Floats, Floats]:
        context, batch = self._context, self._batch
        memory = llama.llama_get_memory(context)
        assert memory
        for layer in set(layers) - self._watched:
            llama.llama_set_embeddings_layer_inp(context, layer, True)
            self._watched.add(layer)
        for sequence in self._branches:
            llama.llama_memory_seq_rm(memory, sequence, -1, -1)
        if not llama.llama_memory_seq_rm(memory, 0, keep, -1):
            raise BackendError("this architecture cannot reuse the start of a prompt")
        self._branches = {branch for node in nodes for branch in node.branches} - {0}
        for sequence in self._branches:
            llama.llama_memory_seq_cp(memory, 0, sequence, -1, -1)
        batch.n_tokens = len(nodes)
        for index, node in enumerate(nodes):
            batch.token[index], batch.pos[index] = node.token, node.place
            batch.n_seq_id[index], batch.logits[index] = len(node.branches), index in rows
            for slot, branch in enumerate(node.branches):
                batch.seq_id[index][slot] = branch
        if code := llama.llama_decode(context, batch):
            raise BackendError(f"llama.cpp could not run the prompt (code {code})")
        words, width = llama.llama_vocab_n_tokens(self._vocab), self.description.width
        logits = [
            np.ctypeslib.as_array(llama.llama_get_logits_ith(context, i), (words,)) for i in rows
        ]
        states = np.zeros((len(rows), len(layers), width), np.float32)
        for at, layer in enumerate(layers):
            start = llama.llama_get_embeddings_layer_inp(context, layer)
            states[:, at] = np.ctypeslib.as_array(start, (len(nodes), width))[rows]
        return np.stack(logits), states
