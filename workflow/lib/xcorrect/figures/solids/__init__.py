"""The figures of the solids paper. Each function gives a figure and its numbers, one column a data set."""
