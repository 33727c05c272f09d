# It adds to resources/ and has no output of its own, so it runs whenever it is asked for.
rule open_table:
    input:
        structures="results/sources/structures",
        phases="results/sources/element_phases",
        bartel="results/sources/bartel",
    log:
        "logs/solids/open_table.log",
    conda:
        "../../envs/xcorrect.yaml"
    # Read late, since --report and --unlock are given no cores.
    threads: lambda wildcards: workflow.cores
    params:
        settings=config["gpaw"],
    script:
        "../scripts/extend_open_table.py"
