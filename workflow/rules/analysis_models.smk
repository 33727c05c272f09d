rule select_paper_compounds:
    input:
        table=source_table,
        bartel="results/sources/bartel",
        code=modules("solids.evaluation.paper_compounds", "sources.bartel"),
    output:
        "results/solids/{solid_set}/table.csv",
    log:
        "logs/solids/{solid_set}/table.log",
    wildcard_constraints:
        solid_set="pbe_paper|scan_paper|vasp_scan",
    conda:
        "../../envs/xcorrect.yaml"
    script:
        "../scripts/select_paper_compounds.py"


# One thread a job: jobs fill the cores, and sums do not depend on how many there are.
rule evaluate_solid_model:
    input:
        table="results/solids/{solid_set}/table.csv",
        code=lambda wildcards: model_code(wildcards.model) + modules("solids.evaluation.held_out"),
    output:
        predictions="results/solids/{solid_set}/models/{model}.csv",
        hyperparameters="results/solids/{solid_set}/models/{model}.hyperparameters.csv",
        note="results/solids/{solid_set}/models/{model}.txt",
    log:
        "logs/solids/{solid_set}/models/{model}.log",
    wildcard_constraints:
        model="|".join(SOLID_MODELS),
    priority: 1  # the longest jobs go first, so that none runs alone at the end
    conda:
        "../../envs/xcorrect.yaml"
    params:
        splits=ANALYSIS["splits"],
        seed=ANALYSIS["seed"],
    script:
        "../scripts/evaluate_solid_model.py"


rule join_solid_predictions:
    input:
        expand(rules.evaluate_solid_model.output.predictions, model=SOLID_MODELS, allow_missing=True),
    output:
        "results/solids/{solid_set}/predictions.csv",
    log:
        "logs/solids/{solid_set}/predictions.log",
    conda:
        "../../envs/xcorrect.yaml"
    script:
        "../scripts/join_solid_predictions.py"


rule decompose_solids:
    input:
        unpack(hull_model),
        table="results/solids/{solid_set}/table.csv",
        code=DATASET_CODE + modules("solids.stability"),
    output:
        decomposition="results/solids/{solid_set}/stability/{method}.csv",
        spaces="results/solids/{solid_set}/stability/{method}.spaces.csv",
        note="results/solids/{solid_set}/stability/{method}.txt",
    log:
        "logs/solids/{solid_set}/stability/{method}.log",
    wildcard_constraints:
        method="|".join(["expt", "dft", *SOLID_MODELS]),
    conda:
        "../../envs/xcorrect.yaml"
    params:
        seed=ANALYSIS["seed"],
        hulls=ANALYSIS["hulls"],
    script:
        "../scripts/decompose_solids.py"
