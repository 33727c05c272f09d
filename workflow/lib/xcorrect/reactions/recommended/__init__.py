"""The recommended model: a correction that is a sum over molecules, and within them over atoms and pairs."""
