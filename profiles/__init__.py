"""The SQLite store, counterpart profiles, import and export."""
