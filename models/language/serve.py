"""The worker process: answers pickled requests on standard input until that closes."""

import os
import pickle
import signal
import sys
from collections.abc import Callable
from importlib import import_module
from typing import Any

from engine.errors import ParleyError

# Module, class, and the extra that it needs.
BACKENDS = {
    "transformers": ("torch_model", "TorchModel", "torch"),
    "llama": ("llama_model", "LlamaModel", "llama"),
    "server": ("server_model", "ServerModel", ""),
}


def _serve(backend: str, name: str, send: Callable[[str, Any], None]) -> None:
    module, factory, extra = BACKENDS[backend]
    send("part", f"starting {backend}")
    try:
        load = getattr(import_module(f"models.language.{module}"), factory)
    except ImportError as error:
        raise ParleyError(f"needs the `{extra}` extra ({error}); see `parley doctor`") from None
    send("part", "loading weights")
    model = load(name)
    send("done", model.description)
    while sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
        method, arguments = pickle.load(sys.stdin.buffer)
        if method == "stream":
            for piece in model.stream(*arguments):
                send("part", piece)
            send("done", None)
        else:
            send("done", model.probe(*arguments))


def main() -> None:
    # Ctrl-C is the parent's to handle, and libraries print where they like.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with os.fdopen(os.dup(1), "wb") as replies:
        os.dup2(2, 1)

        def send(kind: str, value: Any) -> None:
            pickle.dump((kind, value), replies)
            replies.flush()

        try:
            _serve(sys.argv[1], sys.argv[2], send)
        except MemoryError:
            send("failed", "too little memory")
        except Exception as error:
            known = isinstance(error, ParleyError)
            send("failed", str(error) if known else f"{type(error).__name__}: {error}")


if __name__ == "__main__":
    main()
