# A starting point for `--configfile`. Every value here is the default; README.md in this folder says
# where the other keys are described.

solids:
  compounds: null # your table of structure files or finished folders
  functionals: null # some of pbe, scan and r2scan
  engine: gpaw
  relax: false

analysis:
  splits: 51
