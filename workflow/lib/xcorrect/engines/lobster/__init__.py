"""LOBSTER: writing lobsterin, and reading its report, bond lists and density of states."""
