"""Figures, each saved with its numbers."""
