"""Reaction energies of molecules."""
