"""The `server` backend: an OpenAI-compatible address that the user names.

The protocol gives no hidden states, and scores only the likeliest first tokens of a reply.
"""

import json
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import httpx2
import numpy as np

from models.language.interface import BackendError, Chat, Description, Probe

TOP_TOKENS = 20


class ServerModel:
    def __init__(self, address: str) -> None:
        """`address` is the base URL, then optionally `#` and the model's name there."""
        base, _, name = address.partition("#")
        if not base.startswith(("http://", "https://")):
            raise BackendError(f"{address!r} is not an address such as http://localhost:8080/v1")
        key = os.environ.get("PARLEY_API_KEY")
        url = httpx2.URL(base)
        # Proxies from the environment would carry the talk to a host that the user never named.
        self._client = httpx2.Client(
            base_url=url.join("/v1") if url.path == "/" else url,
            headers={"Authorization": f"Bearer {key}"} if key else {},
            timeout=httpx2.Timeout(120, connect=5),
            trust_env=False,
        )
        with self._request("GET", "models") as reply:
            served = [model["id"] for model in json.loads(reply.read())["data"] or ()]
        if not served or (not name and len(served) > 1):
            raise BackendError(
                f"{base} serves {', '.join(served) or 'nothing'}; add #NAME to choose"
            )
        self.description = Description("server", name or served[0], url.host)

    def probe(
        self, prefix: str, cues: Sequence[str], answers: Sequence[str], layers: Sequence[int] = ()
    ) -> Probe:
        if layers:
            raise BackendError("a server gives no hidden states")
        choice = f"\n\nContinue with one word: {', '.join(map(str.strip, answers))}."
        scores = []
        for cue in cues:
            body = self._body(prefix + cue + choice, 1, None)
            asked = body | {"logprobs": True, "top_logprobs": TOP_TOKENS}
            with self._request("POST", "chat/completions", asked) as reply:
                given = json.loads(reply.read())["choices"][0].get("logprobs")
                if not given or not given.get("content"):
                    raise BackendError("this server does not give the chances of its tokens")
                top = given["content"][0]["top_logprobs"]
                scores.append([_score(answer, top) for answer in answers])
        return Probe(np.array(scores), np.zeros((len(cues), 0, 0)))

    def stream(self, prompt: Chat | str, most: int, seed: int | None = None) -> Iterator[str]:
        body = self._body(prompt, most, seed) | {"stream": True}
        with self._request("POST", "chat/completions", body) as reply:
            for line in reply.iter_lines():
                data = line.removeprefix("data:").strip()
                if line.startswith("data:") and data != "[DONE]":
                    for choice in json.loads(data)["choices"]:
                        yield choice["delta"].get("content") or ""

    def _body(self, prompt: Chat | str, most: int, seed: int | None) -> dict[str, Any]:
        messages = [{"role": "user", "content": prompt}] if isinstance(prompt, str) else prompt
        sampling = {"temperature": 0} if seed is None else {"temperature": 0.6, "seed": seed}
        return {
            "model": self.description.name,
            "messages": messages,
            "max_tokens": most,
            **sampling,
        }

    @contextmanager
    def _request(self, method: str, path: str, body: Any = None) -> Iterator[httpx2.Response]:
        address = self._client.base_url.copy_with(userinfo=b"")
        try:
            with self._client.stream(method, path, json=body) as reply:
                if not reply.is_success:
                    cause = reply.read()[:200].decode(errors="replace")
                    raise BackendError(f"{address} answered {reply.status_code}: {cause}")
                yield reply
        except httpx2.HTTPError as error:
            raise BackendError(f"{address}: {error or 'no answer'}") from None
        except (ValueError, LookupError, TypeError) as error:
            raise BackendError(f"{address} does not speak OpenAI's protocol ({error!r})") from None


def _score(answer: str, top: list[dict[str, Any]]) -> float:
    """An answer that is not among the likeliest is taken to be as likely as the last of them."""
    word = answer.strip().lower()
    own = [item["logprob"] for item in top if item["token"].strip().lower() == word]
    return float(np.logaddexp.reduce(own) if own else min(item["logprob"] for item in top))
