"""Copies text, and says only what is known of how that went."""

import os

import pyperclip


def copied_here(text: str) -> bool:
    """Over SSH the machine's clipboard is not the user's, so only the terminal can help."""
    if os.environ.get("SSH_CONNECTION") or os.environ.get("SSH_TTY"):
        return False
    try:
        pyperclip.copy(text)
        return pyperclip.paste().split() == text.split()
    except (pyperclip.PyperclipException, OSError):
        return False
