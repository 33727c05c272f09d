def stored_records(name, levels):
    return [str(RESOURCES / "reactions" / "terms" / name / f"{level.slug}.jsonl") for level in levels]


def reaction_source(name):
    """The download that holds a built-in set's molecules, if it needs one."""
    return {"source": f"results/sources/{REACTION_SOURCES[name]}"} if name in REACTION_SOURCES else {}


def user_set_files(wildcards):
    plan = USER_PLANS[wildcards.reactions]
    return {
        "tables": [file for file in (plan.table, plan.terms) if file],
        "species": [str(file) for file in USER_SETS[wildcards.reactions].files.values()],
        "records": [
            f"results/reactions/molecules/{plan.engine}/{level.slug}/{fingerprint}.jsonl"
            for level in plan.levels
            for fingerprint in TO_COMPUTE[wildcards.reactions]
        ],
    }


def user_set_entry(wildcards):
    return next((entry for entry in REACTIONS["sets"] if entry["name"] == wildcards.reactions), None)


def reaction_geometries(wildcards):
    base = reaction_source(REACTION_PLANS[wildcards.reactions].base)
    return reaction_source(wildcards.reactions) | {f"base_{name}": folder for name, folder in base.items()}


def molecule_to_compute(wildcards):
    """Plain data, rounded as the fingerprint is, so that renaming or touching a file costs no DFT."""
    molecule = next(
        each[wildcards.fingerprint] for each in TO_COMPUTE.values() if wildcards.fingerprint in each
    )
    return {
        "symbols": molecule.symbols,
        "positions": (molecule.positions.round(6) + 0.0).tolist(),
        "charge": molecule.charge,
        "multiplicity": molecule.multiplicity,
    }


def molecule_memory(wildcards, attempt):
    return attempt * (2000 + 60 * len(molecule_to_compute(wildcards)["symbols"]))


def molecule_minutes(wildcards, attempt):
    """Generous: the cost grows as the cube of the size, and about fivefold with each step of the basis."""
    steps = REACTION_BASES.index(wildcards.level.partition("_")[2])
    atoms = len(molecule_to_compute(wildcards)["symbols"])
    return attempt * min(15 + round(5**steps * (atoms / 30) ** 3), 1440)


def base_file(name, file):
    """An input function for a file of the set's base, if it has one."""

    def inputs(wildcards):
        base = REACTION_PLANS[wildcards.reactions].base
        return {name: f"results/reactions/{base}/{file}"} if base else {}

    return inputs


def tested_base_metrics(wildcards):
    is_test = REACTION_PLANS[wildcards.reactions].role == "test"
    return base_file("base_metrics", "metrics.csv")(wildcards) if is_test else {}


def fitted_levels(wildcards):
    folders = [
        f"results/reactions/{wildcards.reactions}/levels/{level.slug}"
        for level in REACTION_PLANS[wildcards.reactions].levels
    ]
    files = {table: [f"{folder}/{table}.csv" for folder in folders] for table in FITTED_TABLES}
    files["predictions"] += [f"{folder}/recommended.csv" for folder in folders]
    return files


def in_reaction_report(path, name, subcategory):
    labels = {"item": name.replace("_", " "), "set": "{reactions}" if "{reactions}" in path else "all"}
    return report(
        path,
        caption=f"../report/reactions/{name}.rst",
        category="Reactions",
        subcategory=subcategory,
        labels=labels,
    )


def reaction_figures(names):
    files = []
    for name in names:
        stem = f"{REACTION_FOLDER}/figures/{name}"
        files += [in_reaction_report(f"{stem}.png", name, "Figures"), f"{stem}.pdf", f"{stem}.csv"]
    return files


def reaction_outputs(name):
    figures = TEST_FIGURES + (TRAINING_FIGURES if REACTION_PLANS[name].role == "train" else ())
    files = [
        "left_out.csv",
        "predictions.csv",
        "metrics.csv",
        *(f"figures/{figure}.png" for figure in figures),
    ]
    return [f"results/reactions/{name}/{file}" for file in files]
