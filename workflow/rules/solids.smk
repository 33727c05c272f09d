from xcorrect.solids.embedded import compounds_file, elements_file, embedded_functionals

FUNCTIONALS = embedded_functionals()
TABLE_CODE = modules(
    *(f"solids.{name}" for name in ("table", "features", "flags", "consistency")), "sources.experiment"
)
# Structure files to compute, by an id that is safe in a path.
STRUCTURE_FILES = {}


include: "gpaw.smk"


wildcard_constraints:
    functional_name="pbe|scan|r2scan",


# The two rules that cost DFT time list no code as input, so that an edit does not repeat them.
rule gpaw_record:
    input:
        lambda wildcards: ancient(STRUCTURE_FILES[wildcards.cell]),
    output:
        "results/solids/{functional_name}/records/{cell}.jsonl",
    log:
        "logs/solids/{functional_name}/records/{cell}.log",
    conda:
        "../../envs/xcorrect.yaml"
    params:
        relax=config["solids"]["relax"],
        launcher=[],
    script:
        "../scripts/run_gpaw.py"


# For an element that has no stored reference with this functional.
rule gpaw_reference:
    input:
        ancient("results/sources/element_phases"),
    output:
        "results/solids/{functional_name}/references/{element,[A-Z][a-z]?}.jsonl",
    log:
        "logs/solids/{functional_name}/references/{element}.log",
    conda:
        "../../envs/xcorrect.yaml"
    params:
        launcher=[],
    script:
        "../scripts/run_gpaw_reference.py"


rule embedded_table:
    input:
        compounds=lambda wildcards: compounds_file(wildcards.functional_name),
        elements=lambda wildcards: elements_file(wildcards.functional_name),
        code=TABLE_CODE,
    output:
        table="results/solids/{functional_name}/table.csv",
        failures="results/solids/{functional_name}/failures.csv",
    log:
        "logs/solids/{functional_name}/table.log",
    conda:
        "../../envs/xcorrect.yaml"
    script:
        "../scripts/embedded_table.py"


DEFAULT_OUTPUTS += expand(rules.embedded_table.output, functional_name=FUNCTIONALS)
