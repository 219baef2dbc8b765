"""Builds display text. Nothing here is parsed as markup, so users' text stays text."""

from collections.abc import Iterable

from textual.content import Content

from tui.safe import harmless


def plain(text: str, style: str = "") -> Content:
    return Content.styled(harmless(text), style) if style else Content(harmless(text))


def muted(text: str) -> Content:
    return plain(text, "$foreground 65%")


def stacked(lines: Iterable[Content | str]) -> Content:
    return Content("\n").join(plain(line) if isinstance(line, str) else line for line in lines)


def bar(fraction: float, width: int) -> Content:
    filled = round(fraction * width)
    return plain("■" * filled, "$text-primary") + plain("·" * (width - filled), "$foreground 40%")


def sparkline(fractions: Iterable[float]) -> Content:
    return plain("".join("▁▂▃▄▅▆▇█"[min(int(f * 8), 7)] for f in fractions), "$text-primary")
