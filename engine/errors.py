"""Errors whose message is written for the user."""


class ParleyError(Exception):
    """A problem that the user can act on; shown without a traceback."""


class InputError(ParleyError):
    """A mistake in a file, an option or a move."""
