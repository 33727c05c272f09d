from pathlib import Path

from xcorrect.solids.evaluation.dataset_names import DATASETS as SOLID_DATASETS
from xcorrect.solids.evaluation.dataset_names import derived_datasets
from xcorrect.solids.feature_names import FEATURES
from xcorrect.solids.models.catalogue import MODELS as SOLID_MODELS

ANALYSIS = config["analysis"]
DATASET_CODE = modules(
    "solids.evaluation.dataset", "solids.evaluation.outcome", "solids.evaluation.protocols"
)
MODEL_CODE = DATASET_CODE + modules("solids.models", "solids.scaling")
RECOMMENDED_CODE = MODEL_CODE + modules(
    "intervals",
    *(
        f"solids.recommended.{name}"
        for name in ("correction", "description", "domain", "estimator", "evidence", "kernel")
    ),
)

# What is shown side by side: `summary` by the default target, and `papers` by its own.
PAPER_DATASETS = derived_datasets(FUNCTIONALS)
TABULATED = {"summary": FUNCTIONALS, "papers": [*FUNCTIONALS, *PAPER_DATASETS]}
DRAWN = {"summary": FUNCTIONALS, "papers": PAPER_DATASETS or FUNCTIONALS}
FIGURE_MODELS = {"summary": "recommended", "papers": "rfr"}
HULL_METHODS = {"summary": ("expt", "dft", "elemental", "krr_laplacian", "recommended")}
HULL_METHODS["papers"] = (*HULL_METHODS["summary"], "rfr")


wildcard_constraints:
    solid_set="|".join(TABULATED["papers"]),
    solid_view="summary|papers",


include: "analysis_inputs.smk"
include: "analysis_models.smk"
include: "analysis_explanation.smk"
include: "analysis_summaries.smk"


if FUNCTIONALS:
    DEFAULT_OUTPUTS += solids_outputs("summary")
    PAPERS_OUTPUTS += solids_outputs("papers")
