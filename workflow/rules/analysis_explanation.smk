rule fit_partial_dependence:
    input:
        table="results/solids/{solid_set}/table.csv",
        code=DATASET_CODE + modules("solids.explanation.dependence", "solids.explanation.gamma_gam"),
    output:
        dependence="results/solids/{solid_set}/explanation/dependence.csv",
        impact="results/solids/{solid_set}/explanation/impact.csv",
        penalties="results/solids/{solid_set}/explanation/penalties.csv",
        note="results/solids/{solid_set}/explanation/dependence.txt",
    log:
        "logs/solids/{solid_set}/dependence.log",
    conda:
        "../../envs/xcorrect.yaml"
    script:
        "../scripts/fit_partial_dependence.py"


rule find_ionicity_threshold:
    input:
        table="results/solids/{solid_set}/table.csv",
        code=DATASET_CODE + modules("solids.explanation.threshold"),
    output:
        threshold="results/solids/{solid_set}/explanation/threshold.csv",
        note="results/solids/{solid_set}/explanation/threshold.txt",
    log:
        "logs/solids/{solid_set}/threshold.log",
    conda:
        "../../envs/xcorrect.yaml"
    params:
        resamples=ANALYSIS["resamples"],
        seed=ANALYSIS["seed"],
    script:
        "../scripts/find_ionicity_threshold.py"


rule find_reliable_region:
    input:
        table="results/solids/{solid_set}/table.csv",
        code=DATASET_CODE + modules("solids.explanation.reliable_region", "solids.explanation.subgroups"),
    output:
        subgroups="results/solids/{solid_set}/explanation/subgroups.csv",
        members="results/solids/{solid_set}/explanation/members.csv",
        note="results/solids/{solid_set}/explanation/subgroups.txt",
    log:
        "logs/solids/{solid_set}/subgroups.log",
    conda:
        "../../envs/xcorrect.yaml"
    params:
        seed=ANALYSIS["seed"],
    script:
        "../scripts/find_reliable_region.py"
