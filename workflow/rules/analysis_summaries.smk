SOLID_FIGURE_CODE = modules("figures.style", "figures.solids")


rule tabulate_solids:
    input:
        unpack(solids_results(TABULATED)),
        code=modules("solids.summaries", "claims"),
    output:
        models=solids_table("tables/models"),
        sizes=solids_table("tables/sizes"),
        hubbard_u=solids_table("tables/hubbard_u"),
        ionicity=solids_table("tables/ionicity"),
        subgroups=solids_table("tables/subgroups"),
        decomposition=solids_table("tables/decomposition"),
        stability=solids_table("tables/stability"),
        claims=solids_table("paper_against_here"),
        notes="results/solids/{solid_view}/notes.csv",
    log:
        "logs/solids/{solid_view}/tables.log",
    conda:
        "../../envs/xcorrect.yaml"
    params:
        hull_methods=lambda wildcards: HULL_METHODS[wildcards.solid_view],
    script:
        "../scripts/tabulate_solids.py"


rule plot_solids:
    input:
        unpack(solids_results(DRAWN)),
        code=SOLID_FIGURE_CODE,
    output:
        parity=solids_figure("parity", "parity", "Accuracy"),
        error_against_error=solids_figure("error_against_error", "error_against_error", "Accuracy"),
        violins=solids_figure("violins", "violins", "Accuracy"),
        impact=solids_figure("impact", "impact", "Explanation"),
        reliable_region=solids_figure("reliable_region", "reliable_region", "Explanation"),
    log:
        "logs/solids/{solid_view}/figures.log",
    conda:
        "../../envs/xcorrect.yaml"
    params:
        model=lambda wildcards: ANALYSIS["figure_model"] or FIGURE_MODELS[wildcards.solid_view],
    script:
        "../scripts/plot_solids.py"


rule plot_solid_features:
    input:
        unpack(solids_results(DRAWN)),
        code=SOLID_FIGURE_CODE,
    output:
        **{feature: solids_figure(f"{{kind}}/{feature}", "features", "{kind}") for feature in FEATURES},
    log:
        "logs/solids/{solid_view}/{kind}.log",
    wildcard_constraints:
        kind="error_against|dependence",
    conda:
        "../../envs/xcorrect.yaml"
    script:
        "../scripts/plot_solid_features.py"


rule plot_hull:
    input:
        unpack(solids_results(DRAWN)),
        code=SOLID_FIGURE_CODE,
    output:
        solids_figure("hulls/{system}", "hull", "Stability"),
    log:
        "logs/solids/{solid_view}/hulls/{system}.log",
    wildcard_constraints:
        system="|".join(ANALYSIS["hulls"]),
    conda:
        "../../envs/xcorrect.yaml"
    params:
        hull_methods=lambda wildcards: HULL_METHODS[wildcards.solid_view],
    script:
        "../scripts/plot_hull.py"
