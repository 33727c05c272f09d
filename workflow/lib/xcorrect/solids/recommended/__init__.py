"""The recommended model for solids: a Gaussian process whose parts each have a chemical meaning."""
