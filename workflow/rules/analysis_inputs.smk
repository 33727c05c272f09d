def source_table(wildcards):
    return f"results/solids/{SOLID_DATASETS[wildcards.solid_set].source}/table.csv"


def model_code(model):
    return RECOMMENDED_CODE if model == "recommended" else MODEL_CODE


def hull_model(wildcards):
    """Experiment and raw DFT need no model, and so do not rerun when one changes."""
    if wildcards.method not in SOLID_MODELS:
        return {}
    folder = f"results/solids/{wildcards.solid_set}"
    return {
        "hyperparameters": f"{folder}/models/{wildcards.method}.hyperparameters.csv",
        "models": model_code(wildcards.method),
    }


def solids_results(datasets):
    """An input function for all that the analysis writes about the tables of a view."""

    def inputs(wildcards):
        names = datasets[wildcards.solid_view]
        files = [
            *rules.join_solid_predictions.output,
            *rules.fit_partial_dependence.output,
            *rules.find_ionicity_threshold.output,
            *rules.find_reliable_region.output,
            *expand(rules.evaluate_solid_model.output.note, model=SOLID_MODELS, allow_missing=True),
            *expand(
                rules.decompose_solids.output, method=HULL_METHODS[wildcards.solid_view], allow_missing=True
            ),
        ]
        return {
            "tables": expand("results/solids/{solid_set}/table.csv", solid_set=names),
            "results": expand(files, solid_set=names),
            "readers": modules(
                "solids.summaries.results", "solids.summaries.classes", "solids.evaluation.dataset_names"
            ),
        }

    return inputs


def solids_figure(stem, caption, subcategory):
    """The three files of a figure. The PNG goes into Snakemake's report."""
    path = f"results/solids/{{solid_view}}/figures/{stem}"
    picture = report(
        f"{path}.png",
        caption=f"../report/solids/{caption}.rst",
        category="Solids",
        subcategory=subcategory,
        labels={"figure": Path(stem).name, "data": "{solid_view}"},
    )
    return [picture, f"{path}.pdf", f"{path}.csv"]


def solids_table(name):
    return report(
        f"results/solids/{{solid_view}}/{name}.csv",
        caption=f"../report/solids/{Path(name).name}.rst",
        category="Solids",
        subcategory="Tables",
        labels={"table": Path(name).name, "data": "{solid_view}"},
    )


def solids_outputs(view):
    outputs = [
        *rules.tabulate_solids.output,
        *rules.plot_solids.output,
        *expand(rules.plot_solid_features.output, kind=["error_against", "dependence"], allow_missing=True),
        *expand(rules.plot_hull.output, system=ANALYSIS["hulls"], allow_missing=True),
    ]
    return expand(outputs, solid_view=view)
