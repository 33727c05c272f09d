from xcorrect.solids.embedded import compounds_file, elements_file
from xcorrect.solids.plan import Plan as SolidsPlan

try:
    SOLIDS = SolidsPlan(config)
except XcorrectError as error:
    raise WorkflowError(str(error)) from None
FUNCTIONALS = SOLIDS.functionals
TABLE_CODE = modules(
    *(f"solids.{name}" for name in ("table", "features", "per_element", "flags", "consistency")),
    "sources.experiment",
)


include: "gpaw.smk"
include: "lab_inputs.smk"


wildcard_constraints:
    functional_name="pbe|scan|r2scan",
    cell="[0-9a-f]{16}|[A-Z][a-z]?",


# The two rules that cost DFT time list no code as input, so that an edit does not repeat them.
rule gpaw_record:
    output:
        "results/solids/{functional_name}/records/{cell}.jsonl",
    log:
        "logs/solids/{functional_name}/records/{cell}.log",
    group:
        small_cell_group
    conda:
        "../../envs/xcorrect.yaml"
    threads: cores_for("gpaw")
    resources:
        mem_mb=memory_for("gpaw"),
        runtime=minutes_for("gpaw"),
    params:
        structure=structure_file,
        relax=config["solids"]["relax"],
        launcher=gpaw_launcher,
    script:
        "../scripts/compute_structure.py"


# For an element that has no stored reference with this functional.
rule gpaw_reference:
    input:
        element_phases,
    output:
        "results/solids/{functional_name}/references/{element,[A-Z][a-z]?}.jsonl",
    log:
        "logs/solids/{functional_name}/references/{element}.log",
    conda:
        "../../envs/xcorrect.yaml"
    threads: cores_for("gpaw")
    resources:
        mem_mb=memory_for("gpaw"),
        runtime=minutes_for("gpaw"),
    params:
        launcher=gpaw_launcher,
    script:
        "../scripts/run_gpaw_reference.py"


if SOLIDS.is_embedded:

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
        priority: 1  # the longest jobs wait for it
        conda:
            "../../envs/xcorrect.yaml"
        script:
            "../scripts/embedded_table.py"


include: "lab.smk"
include: "vasp.smk"


DEFAULT_OUTPUTS += expand("results/solids/{name}/{table}.csv", name=FUNCTIONALS, table=["table", "failures"])
