"""Where and why DFT errs: partial dependence, the ionicity threshold and the reliable region."""
