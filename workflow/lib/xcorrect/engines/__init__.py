"""One module a program: write its input, run it, read its output."""
