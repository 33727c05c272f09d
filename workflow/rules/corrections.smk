CORRECTION_CODE = RECOMMENDED_CODE + modules(
    "solids.recommended.models", "solids.recommended.fitting", "sources.vasp_enthalpies"
)
SHIPPED_SOLID_MODELS = sorted((RESOURCES / "solids" / "models").glob("*.json"))
CORRECTED_SOLIDS = (
    [] if SOLIDS.is_embedded else expand("results/solids/{name}/corrected.csv", name=FUNCTIONALS)
)


rule fit_solid_correction:
    input:
        table="results/solids/{functional_name}/table.csv",
        code=CORRECTION_CODE,
    output:
        "results/solids/{functional_name}/fitted/recommended.json",
    log:
        "logs/solids/{functional_name}/fit.log",
    conda:
        "../../envs/xcorrect.yaml"
    script:
        "../scripts/fit_solid_correction.py"


if SOLIDS.is_embedded:

    use rule fit_solid_correction as fit_shipped_solid_correction with:
        output:
            "results/solids/models/{engine,gpaw|vasp(?=_pbe)}_{functional_name}.json",
        log:
            "logs/solids/{functional_name}/fit_{engine}.log",

    rule solid_models:
        """Regenerates resources/solids/models/."""
        input:
            expand("results/solids/models/{name}.json", name=["gpaw_pbe", "gpaw_scan", "vasp_pbe"]),

else:

    rule correct_solids:
        input:
            table="results/solids/{functional_name}/table.csv",
            models=SHIPPED_SOLID_MODELS,
            code=CORRECTION_CODE + modules("solids.stability.hull", "solids.stability.known_phases"),
        output:
            "results/solids/{functional_name}/corrected.csv",
        log:
            "logs/solids/{functional_name}/corrected.log",
        conda:
            "../../envs/xcorrect.yaml"
        script:
            "../scripts/correct_solids.py"


DEFAULT_OUTPUTS += CORRECTED_SOLIDS
