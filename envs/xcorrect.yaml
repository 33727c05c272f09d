# For `--sdm conda`. The rules' scripts import the xcorrect library from the environment that runs Snakemake.
channels:
  - conda-forge
dependencies:
  - python=3.11
