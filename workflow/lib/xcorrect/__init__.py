"""Learn, explain and correct the errors of cheap DFT."""
