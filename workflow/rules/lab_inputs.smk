from pathlib import Path

from xcorrect.solids import cost
from xcorrect.solids.layout import fingerprint


def cell_atoms(wildcards):
    return SOLIDS.atoms(wildcards.get("cell") or wildcards.element)


def cores_for(program):
    return lambda wildcards: cost.cores(program, cell_atoms(wildcards), config["programs"]["max_cores"])


def memory_for(program):
    return lambda wildcards, threads, attempt: cost.megabytes(
        program, cell_atoms(wildcards), threads, attempt
    )


def minutes_for(program):
    def minutes(wildcards, threads, attempt):
        is_dft = program in ("gpaw", "vasp")
        meta = is_dft and wildcards.functional_name != "pbe"
        return cost.minutes(
            program, cell_atoms(wildcards), threads, attempt, meta=meta, relax=is_dft and relaxes(wildcards)
        )

    return minutes


def relaxes(wildcards):
    """Our own reference phases always are."""
    return config["solids"]["relax"] or wildcards.get("cell") not in SOLIDS.structure_files


def small_cell_group(wildcards):
    return "small_cells" if cell_atoms(wildcards) <= cost.SMALL_CELL else None


def gpaw_launcher(wildcards, threads):
    """Snakemake does not track a parameter that takes `threads`, so other cores repeat no DFT."""
    return cost.gpaw_launcher(threads)


def folder_batch(wildcards):
    return SOLIDS.batches[int(wildcards.batch)]


def batch_state(wildcards):
    return fingerprint(*(Path(path) for _, path in folder_batch(wildcards)))


def structure_file(wildcards):
    """No input, where braces in its path would be wildcards. The cell's id changes with its content."""
    return SOLIDS.structure_files.get(wildcards.cell)


def element_phases(wildcards):
    name = wildcards.get("cell") or wildcards.element
    if name in SOLIDS.structure_files:
        return []
    from xcorrect.solids.elements import LISTED

    return ancient("results/sources/element_phases") if name in LISTED else []


def vasp_recipe(wildcards):
    vasp = config["programs"]["vasp"]
    recipe = {key: vasp[key] for key in ("potcars", "potentials", "incar", "kpoint_length")}
    return recipe | {"relax": relaxes(wildcards), "basis": config["programs"]["lobster"]["basis"]}


def user_outcomes(wildcards):
    folder = f"results/solids/{wildcards.functional_name}"
    lacking = SOLIDS.lacking_references()
    if SOLIDS.engine == "vasp":
        computed = [f"{folder}/vasp/{cell}/record.jsonl" for cell in SOLIDS.structure_files]
        references = [f"{folder}/vasp/{element}/record.jsonl" for element in lacking]
    else:
        computed = [f"{folder}/records/{cell}.jsonl" for cell in SOLIDS.structure_files]
        stored = stored_elements(wildcards.functional_name) if lacking else set()
        references = [f"{folder}/references/{element}.jsonl" for element in lacking if element not in stored]
        references += [elements_file(wildcards.functional_name)] if stored else []
    read = [f"results/solids/folders/batch{batch}.jsonl" for batch in range(len(SOLIDS.batches))]
    return {"read": read, "computed": computed, "references": references}


def stored_elements(functional):
    from xcorrect.solids.store import read_outcomes

    path = elements_file(functional)
    return {outcome.id for outcome in read_outcomes(path)} if path.is_file() else set()
