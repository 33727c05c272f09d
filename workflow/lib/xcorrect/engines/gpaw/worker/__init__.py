"""Code that runs in GPAW's environment, with NumPy, SciPy, ASE and GPAW alone.

It builds on GPAW's internals, so it belongs to the one version that envs/gpaw.yaml pins. Units are
GPAW's, hartree and bohr, and so are the index suffixes: G plane wave, R grid point, n band, a atom,
i projector, M orbital, s spin, v Cartesian axis.
"""
