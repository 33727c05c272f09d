READER_CODE = modules(
    *(f"engines.{name}" for name in ("outputs", "bader", "chargemol", "lobster", "vasp")),
    *(f"solids.{name}" for name in ("folders", "layout", "geometry", "record")),
)
USER_TABLE_CODE = TABLE_CODE + modules("solids.user_table", "solids.inputs", "tables")


rule read_folders:
    input:
        code=READER_CODE,
    output:
        "results/solids/folders/batch{batch,[0-9]+}.jsonl",
    log:
        "logs/solids/folders/batch{batch}.log",
    conda:
        "../../envs/xcorrect.yaml"
    resources:
        # A retry goes on from the folders that were read.
        mem_mb=lambda wildcards, attempt: 4000 * attempt,
        runtime=lambda wildcards, attempt: 120 * attempt,
    params:
        folders=folder_batch,
        state=batch_state,
    script:
        "../scripts/read_folders.py"


if SOLIDS.compounds:

    rule user_table:
        input:
            unpack(user_outcomes),
            compounds=config["solids"]["compounds"],
            code=USER_TABLE_CODE,
        output:
            table="results/solids/{functional_name}/table.csv",
            failures="results/solids/{functional_name}/failures.csv",
            missing="results/solids/{functional_name}/missing.csv",
        log:
            "logs/solids/{functional_name}/table.log",
        conda:
            "../../envs/xcorrect.yaml"
        params:
            unit=config["solids"]["enthalpy_unit"],
        script:
            "../scripts/user_table.py"


if config["solids"]["table"]:

    rule ready_table:
        input:
            table=config["solids"]["table"],
            code=modules("solids.ready_table", "solids.inputs", "tables"),
        output:
            table="results/solids/{functional_name}/table.csv",
            failures="results/solids/{functional_name}/failures.csv",
        log:
            "logs/solids/{functional_name}/table.log",
        conda:
            "../../envs/xcorrect.yaml"
        params:
            unit=config["solids"]["enthalpy_unit"],
        script:
            "../scripts/ready_table.py"
