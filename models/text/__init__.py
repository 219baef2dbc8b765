"""From a message to its move and to evidence about the speaker, in one encoder pass."""
