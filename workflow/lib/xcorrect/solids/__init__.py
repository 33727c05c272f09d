"""Formation enthalpies of solids."""
