"""The Δ-learning models: scikit-learn regressors of experiment minus DFT.

The Snakefile reads `catalogue`, so nothing heavy is imported here.
"""
