"""Held-out evaluation of the models on a table of compounds."""
