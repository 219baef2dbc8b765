"""Everything learned: reading text, belief evidence, forecasts, and their training."""
