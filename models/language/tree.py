"""Continuations of one prefix as a tree, so that the tokens they share are run once."""

from typing import NamedTuple

Tokens = tuple[int, ...]


class Node(NamedTuple):
    token: int
    place: int
    # The branches that pass through it, from 1. Branch 0 is the prefix alone.
    branches: list[int]


def tree(prefix: Tokens, keep: int, branches: list[Tokens]) -> tuple[list[Node], list[list[int]]]:
    """The tokens after the first `keep`, parents first, and each branch's path through them."""
    everyone = [*range(len(branches) + 1)]
    nodes = [Node(token, place, everyone) for place, token in enumerate(prefix[keep:], keep)]
    children: dict[tuple[int, int], int] = {}
    paths: list[list[int]] = []
    for number, branch in enumerate(branches, 1):
        path: list[int] = []
        for place, token in enumerate(branch, len(prefix)):
            path.append(children.setdefault((path[-1] if path else -1, token), len(nodes)))
            if path[-1] == len(nodes):
                nodes.append(Node(token, place, []))
            nodes[path[-1]].branches.append(number)
        paths.append(path)
    return nodes, paths
