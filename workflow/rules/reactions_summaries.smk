rule plot_reaction_errors:
    input:
        unpack(tested_base_metrics),
        **{table: f"{REACTION_FOLDER}/{table}.csv" for table in (*FITTED_TABLES, "metrics")},
        code=modules("figures.style", "figures.reactions_errors", "figures.reactions_models"),
    output:
        reaction_figures(TEST_FIGURES),
    log:
        "logs/reactions/{reactions}/plot_errors.log",
    conda:
        "../../envs/xcorrect.yaml"
    script:
        "../scripts/reaction_plot.py"


use rule plot_reaction_errors as plot_reaction_models with:
    output:
        reaction_figures(TRAINING_FIGURES),
    log:
        "logs/reactions/{reactions}/plot_models.log",


rule check_reaction_data:
    input:
        source="results/sources/gmtkn55",
        orca="results/reactions/gmtkn55/terms.csv",
        records=stored_records("engine_check", CHECKED_LEVELS),
        code=modules("reactions.engine_check", "reactions.reference_check", "sources.ase_reactions"),
    output:
        engines=in_reaction_report("results/reactions/checks/engines.csv", "engines", "Checks"),
        references=in_reaction_report("results/reactions/checks/references.csv", "references", "Checks"),
    log:
        "logs/reactions/checks.log",
    conda:
        "../../envs/xcorrect.yaml"
    script:
        "../scripts/reaction_checks.py"


rule judge_reaction_claims:
    input:
        **{table: f"results/reactions/gmtkn55/{table}.csv" for table in (*FITTED_TABLES[1:], "metrics")},
        metal_metrics="results/reactions/metals/metrics.csv",
        metal_predictions="results/reactions/metals/predictions.csv",
        code=modules("claims", "reactions.paper_claims"),
    output:
        in_reaction_report("results/reactions/paper_against_here.csv", "paper_against_here", "Tables"),
    log:
        "logs/reactions/claims.log",
    conda:
        "../../envs/xcorrect.yaml"
    script:
        "../scripts/reaction_claims.py"
