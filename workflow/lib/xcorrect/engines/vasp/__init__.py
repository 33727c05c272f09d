"""VASP: writing its inputs, and reading vasprun.xml and the densities."""
