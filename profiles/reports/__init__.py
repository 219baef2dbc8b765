"""Debriefs and turns in formats for sharing."""
