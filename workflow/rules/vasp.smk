# A cell is a structure file's id, or the symbol of an element whose reference phase we supply.


# The runs' own folders are no outputs, so that Snakemake keeps them when a job is killed.
rule run_vasp:
    input:
        element_phases,
    output:
        "results/solids/{functional_name}/vasp/{cell}/vasp.verdict",
    log:
        "logs/solids/{functional_name}/vasp/{cell}.vasp.log",
    conda:
        "../../envs/xcorrect.yaml"
    threads: cores_for("vasp")
    resources:
        mem_mb=memory_for("vasp"),
        runtime=minutes_for("vasp"),
    params:
        recipe=vasp_recipe,
        structure=structure_file,
    script:
        "../scripts/run_vasp.py"


rule run_lobster:
    input:
        rules.run_vasp.output,
    output:
        "results/solids/{functional_name}/vasp/{cell}/lobster.verdict",
    log:
        "logs/solids/{functional_name}/vasp/{cell}.lobster.log",
    conda:
        "../../envs/xcorrect.yaml"
    threads: cores_for("lobster")
    resources:
        mem_mb=memory_for("lobster"),
        runtime=minutes_for("lobster"),
    script:
        "../scripts/run_lobster.py"


rule vasp_record:
    input:
        verdict=rules.run_lobster.output,
        code=READER_CODE,
    output:
        "results/solids/{functional_name}/vasp/{cell}/record.jsonl",
    log:
        "logs/solids/{functional_name}/vasp/{cell}.record.log",
    conda:
        "../../envs/xcorrect.yaml"
    resources:
        mem_mb=memory_for("charges"),
        runtime=minutes_for("charges"),
    params:
        relaxed=relaxes,
    script:
        "../scripts/read_vasp_run.py"
