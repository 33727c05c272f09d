"""The paper's claims on the errors of formation enthalpies: Tables 2 and 3, and Figures 1 to 3."""

from collections.abc import Iterator

from xcorrect.claims import Claim, judge
from xcorrect.solids.models.catalogue import MODELS
from xcorrect.solids.summaries.classes import USES_HUBBARD_U, belongs, size_class
from xcorrect.solids.summaries.paper.values import FOREST, mae_claim, ratio, share_claim, shown, value_claim
from xcorrect.solids.summaries.results import Results
from xcorrect.solids.summaries.tables import model_errors

LEARNERS = ("linear", "gam", "krr_rbf", "krr_laplacian", FOREST)
OVERALL = {
    "PBE": dict(zip(("dft", "elemental", *LEARNERS), (195, 103, 102, 91, 92, 84, 80), strict=True)),
    "SCAN": dict(zip(("dft", "elemental", *LEARNERS), (85, 65, 89, 86, 82, 81, 76), strict=True)),
}
BY_SIZE = {  # binary, ternary, quaternary
    "PBE": {"dft": (168, 252, 322), "elemental": (103, 106, 82), FOREST: (86, 69, 43)},
    "SCAN": {"dft": (99, 59, 45)},
}
BY_HUBBARD_U = {  # with, without
    "OQMD": {"dft": (365, 182), "elemental": (213, 95), FOREST: (200, 71)},
    "MP": {"dft": (348, 181), "elemental": (209, 94), FOREST: (178, 71)},
    "AFLOW": {"dft": (198, 191), "elemental": (124, 84), FOREST: (107, 55)},
}


def accuracy_claims(results: Results) -> Iterator[Claim]:
    yield from _overall(results)
    sizes = size_class(results.compounds)
    for method, values in BY_SIZE[results.functional].items():
        for size, paper in zip(("binary", "ternary", "quaternary"), values, strict=True):
            yield mae_claim(results, method, sizes == size, size, paper)
    if results.functional == "PBE":
        large = results.compounds["error"].abs() > 200
        for size, share in (("ternary", 184 / 270), ("quaternary", 1.0)):
            yield share_claim(f"PBE errs by over 200 meV/atom, {size}", share, large[sizes == size])
        yield from _hubbard_u(results)


def _overall(results: Results) -> Iterator[Claim]:
    name, paper, n = results.functional, OVERALL[results.functional], len(results.compounds)
    table = model_errors(results)
    here = table[table["protocol"] == "random"].set_index("method")["mae_median"].reindex(paper).astype(float)
    tested = n if here.notna().all() else 0
    everything = results.compounds["error"].notna()
    yield mae_claim(results, "dft", everything, "all compounds", paper["dft"])
    for method in ("elemental", *LEARNERS):
        claim = f"Median held-out MAE of {results.method_label(method)} (meV/atom)"
        yield value_claim(claim, paper[method], here[method], tested)
    gain, paper_gain = ratio(here["dft"], here[FOREST]), paper["dft"] / paper[FOREST]
    yield value_claim(f"MAE of {name} over that of the forest", paper_gain, gain, tested, 2)
    best, forest = MODELS[here[list(LEARNERS)].idxmin()].label if tested else "", MODELS[FOREST].label
    yield judge("The best of the five models", forest, best, tested, best == forest, "the same model")

    wins = paper[FOREST] < paper["elemental"]
    yield judge(
        f"The forest is {'better' if wins else 'worse'} than {name}+ (MAE, meV/atom)",
        f"{paper[FOREST]} against {paper['elemental']}",
        f"{shown(here[FOREST])} against {shown(here['elemental'])}" if tested else "",
        tested,
        (here[FOREST] < here["elemental"]) == wins,
        "the same order",
    )
    unbiased = FOREST if name == "PBE" else "dft"
    count, me, mae = results.mean_error(unbiased, everything)
    claim = f"No bias in {results.method_label(unbiased)} (ME, meV/atom)"
    yield judge(claim, "0", shown(me), count, abs(me) <= mae / 5, "|ME| under a fifth of the MAE")


def _hubbard_u(results: Results) -> Iterator[Claim]:
    uses = {database: belongs(results.compounds, test) for database, test in USES_HUBBARD_U.items()}
    for database, methods in BY_HUBBARD_U.items():
        for method, (with_u, without_u) in methods.items():
            yield mae_claim(results, method, uses[database], f"where {database} uses +U", with_u)
            yield mae_claim(results, method, ~uses[database], f"where {database} does not use +U", without_u)
    for database, paper in (("OQMD", 432), ("MP", 418)):
        group = uses[database] & results.compounds["elements"].between(3, 4)
        yield mae_claim(results, "dft", group, f"ternary and quaternary where {database} uses +U", paper)
