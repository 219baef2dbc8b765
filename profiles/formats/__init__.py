"""Readers for files of negotiations."""
