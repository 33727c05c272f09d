"""The open route's DFT engine. `driver` runs here; `worker` runs in GPAW's own environment."""
