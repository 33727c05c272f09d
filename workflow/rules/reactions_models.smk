rule evaluate_reaction_models:
    input:
        unpack(base_file("base", "terms.csv")),
        terms="results/reactions/{reactions}/terms.csv",
        code=modules(
            "reactions.absolute_fit",
            "reactions.evaluation",
            "reactions.forest",
            "reactions.importance",
            "reactions.linear",
            "reactions.metrics",
            "reactions.protocols",
            "reactions.routed",
            "reactions.search",
        ),
    output:
        **{table: f"{REACTION_FOLDER}/levels/{{level}}/{table}.csv" for table in FITTED_TABLES},
    log:
        "logs/reactions/{reactions}/{level}.log",
    conda:
        "../../envs/xcorrect.yaml"
    params:
        role=lambda wildcards: REACTION_PLANS[wildcards.reactions].role,
        threshold=REACTIONS["vote_threshold"],
        l2=REACTIONS["l2"],
        seed=REACTIONS["seed"],
    script:
        "../scripts/reaction_evaluate.py"


rule join_reaction_results:
    input:
        unpack(fitted_levels),
        code=modules("reactions.summary", "reactions.metrics"),
    output:
        **{table: f"{REACTION_FOLDER}/{table}.csv" for table in FITTED_TABLES},
        metrics=in_reaction_report("results/reactions/{reactions}/metrics.csv", "metrics", "Tables"),
    log:
        "logs/reactions/{reactions}/join.log",
    conda:
        "../../envs/xcorrect.yaml"
    script:
        "../scripts/reaction_join.py"


rule evaluate_recommended_reactions:
    input:
        unpack(base_file("base", "terms.csv")),
        unpack(reaction_geometries),
        terms="results/reactions/{reactions}/terms.csv",
        code=modules("intervals", "reactions.protocols", "reactions.recommended"),
    output:
        predictions="results/reactions/{reactions}/levels/{level}/recommended.csv",
    log:
        "logs/reactions/{reactions}/{level}_recommended.log",
    conda:
        "../../envs/xcorrect.yaml"
    params:
        role=lambda wildcards: REACTION_PLANS[wildcards.reactions].role,
        base=lambda wildcards: REACTION_PLANS[wildcards.reactions].base,
        entry=user_set_entry,
        seed=REACTIONS["seed"],
    script:
        "../scripts/reaction_recommended.py"


use rule evaluate_recommended_reactions as fit_recommended_reactions with:
    output:
        model="results/reactions/{reactions}/models/{level}.json",
    log:
        "logs/reactions/{reactions}/{level}_fit.log",


rule reaction_models:
    """Regenerates resources/reactions/models/."""
    input:
        [f"results/reactions/gmtkn55/models/{level.slug}.json" for level in BUILT_IN["gmtkn55"].levels],
