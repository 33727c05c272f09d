PYTHON ?= python3
CORES ?= all
# So that rules find the environment's programs, as they would after activating it.
export PATH := $(CURDIR)/.venv/bin:$(PATH)

.PHONY: run test programs lint lock setup

run: setup
	.venv/bin/snakemake --cores $(CORES) $(ARGS)

test: setup
	OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 .venv/bin/pytest --numprocesses auto --maxprocesses 4 --dist loadfile $(ARGS)

programs: setup
	.venv/bin/xcorrect setup

lint: setup
	.venv/bin/ruff check
	.venv/bin/ruff format --check
	.venv/bin/mypy
	.venv/bin/snakefmt --check Snakefile workflow
	.venv/bin/snakemake --lint

# Needs uv. Keeps the locked versions that still fit; add ARGS=--upgrade for the newest.
lock:
	uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 --no-header --no-annotate \
		--quiet --output-file requirements.lock $(ARGS)

setup: .venv/installed

.venv/installed: requirements.lock pyproject.toml
	$(PYTHON) -m venv .venv
	.venv/bin/python -m pip install --quiet --no-deps --requirement requirements.lock
	.venv/bin/python -m pip install --quiet --no-deps --editable .
	touch $@
