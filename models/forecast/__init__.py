"""Forecasts of the counterpart's next decision, offer and limit."""
