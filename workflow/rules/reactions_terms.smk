rule sum_stored_reaction_terms:
    input:
        unpack(lambda wildcards: reaction_source(wildcards.reactions)),
        records=lambda wildcards: stored_records(wildcards.reactions, STORED_LEVELS),
        code=TERMS_CODE + modules("sources.ase_reactions", "sources.gscdb"),
    output:
        terms="results/reactions/{reactions}/terms.csv",
        left_out=in_reaction_report("results/reactions/{reactions}/left_out.csv", "left_out", "Tables"),
    log:
        "logs/reactions/{reactions}/terms.log",
    wildcard_constraints:
        reactions="small|metals",
    conda:
        "../../envs/xcorrect.yaml"
    script:
        "../scripts/reaction_terms_stored.py"


rule read_gmtkn55_terms:
    input:
        source="results/sources/gmtkn55",
        terms="results/sources/reaction_terms",
        code=TERMS_CODE + modules("sources.gmtkn55", "sources.paper_terms"),
    output:
        terms="results/reactions/{reactions}/terms.csv",
        left_out=in_reaction_report("results/reactions/{reactions}/left_out.csv", "left_out", "Tables"),
    log:
        "logs/reactions/{reactions}/terms.log",
    wildcard_constraints:
        reactions="gmtkn55",
    conda:
        "../../envs/xcorrect.yaml"
    script:
        "../scripts/reaction_terms_gmtkn55.py"


rule sum_user_reaction_terms:
    input:
        unpack(user_set_files),
        code=TERMS_CODE
        + modules("reactions.user_set", "reactions.equation", "reactions.terms_csv", "engines.orca_output"),
    output:
        terms="results/reactions/{reactions}/terms.csv",
        left_out=in_reaction_report("results/reactions/{reactions}/left_out.csv", "left_out", "Tables"),
    log:
        "logs/reactions/{reactions}/terms.log",
    wildcard_constraints:
        reactions="|".join(USER_PLANS) or "(?!)",
    conda:
        "../../envs/xcorrect.yaml"
    params:
        entry=user_set_entry,
    script:
        "../scripts/reaction_terms_user.py"


rule run_pyscf:
    output:
        "results/reactions/molecules/pyscf/{level}/{fingerprint}.jsonl",
    log:
        "logs/reactions/pyscf/{level}/{fingerprint}.log",
    conda:
        "../../envs/xcorrect.yaml"
    threads: REACTIONS["threads"]
    resources:
        mem_mb=molecule_memory,
        runtime=molecule_minutes,
    params:
        molecule=molecule_to_compute,
        max_cycles=REACTIONS["max_cycles"],
    script:
        "../scripts/reaction_run_pyscf.py"


rule run_orca:
    output:
        "results/reactions/molecules/orca/{level}/{fingerprint}.jsonl",
    log:
        "logs/reactions/orca/{level}/{fingerprint}.log",
    conda:
        "../../envs/xcorrect.yaml"
    envmodules:
        *REACTIONS["orca"]["modules"],
    threads: REACTIONS["threads"]
    resources:
        mem_mb=lambda wildcards, attempt, threads: threads * molecule_memory(wildcards, attempt),
        runtime=molecule_minutes,
    params:
        molecule=molecule_to_compute,
        max_cycles=REACTIONS["max_cycles"],
    script:
        "../scripts/reaction_run_orca.py"


rule recompute_stored_terms:
    """Regenerates one file of resources/reactions/terms/."""
    input:
        unpack(lambda wildcards: reaction_source(wildcards.stored)),
    output:
        "results/reactions/recomputed/{stored}/{level}.jsonl",
    log:
        "logs/reactions/recomputed/{stored}/{level}.log",
    wildcard_constraints:
        stored="small|metals|engine_check",
    conda:
        "../../envs/xcorrect.yaml"
    threads: REACTIONS["threads"]
    resources:
        mem_mb=4000,
    script:
        "../scripts/reaction_recompute.py"
