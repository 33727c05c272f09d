"""Decomposition enthalpies from the convex hull, for experiment, DFT and the models."""
