# The open programs, in the one combination that is tested. `xcorrect setup` installs them.
channels:
  - conda-forge
dependencies:
  - python=3.13
  - gpaw=26.7.0
  - ase=3.29.0
  - numpy=2.5
  - scipy=1.18
  - libxc-c=7.1.2
  - spglib=2.7
  - bader=1.0.5
  - chargemol=3.5
  - pip
  - pip:
      - gpaw-data==1.2.1
      - pyfftw==0.15.1
