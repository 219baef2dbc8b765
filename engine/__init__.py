"""Negotiation logic, free of any interface, database or model runtime."""
