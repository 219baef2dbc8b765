"""Looking back on a session: what cost most, why, and what to do next time."""
