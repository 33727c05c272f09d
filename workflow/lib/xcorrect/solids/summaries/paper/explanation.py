"""The paper's claims on where DFT errs: ionicity, partial dependence and the reliable region."""

from collections.abc import Iterator
from dataclasses import replace

from xcorrect.claims import Claim, judge
from xcorrect.solids.explanation.threshold import SIGNIFICANCE
from xcorrect.solids.summaries.classes import FAMILIES, PAPER_IONICITY, belongs
from xcorrect.solids.summaries.paper.values import mae_claim, ratio, share_claim, value_claim
from xcorrect.solids.summaries.results import Results
from xcorrect.tables import reduced_formula

MOST_IMPACT = ("transfer_bader", "pettifor", "ionicity")
BY_FAMILY = {  # MAE below and above the threshold, and the share above it
    "all": (113, 246, 636 / 1011),
    "alkali or alkaline earth": (71, 261, 301 / 314),
    "diatomic element": (116, 250, 487 / 528),
    "intermetallic": (61, 233, 12 / 25),
}
NAMED_BELOW = {
    "NiCl2": 390,
    "TiCl2": 360,
    "FeCl3": 300,
    "FeCl2": 350,
    "MoCl5": 98,
    "PtCl3": 2,
    "Ag2O": 29,
    "PdO": 116,
}
NAMED_ABOVE = ("Ba2Pb", "Ca2Sn", "FeTi")


def explanation_claims(results: Results) -> Iterator[Claim]:
    yield from _dependence(results)
    if results.functional == "PBE":
        yield from _threshold(results)
        yield from _families(results)
        yield from _named_compounds(results)
        yield from _reliable_region(results)


def _dependence(results: Results) -> Iterator[Claim]:
    top = results.read("explanation/impact")["feature"].head(3).tolist()
    n = len(results.compounds) if top else 0
    claim = "The three features of the highest impact"
    yield judge(
        claim, ", ".join(MOST_IMPACT), ", ".join(top), n, set(top) == set(MOST_IMPACT), "the same three"
    )

    curves = results.read("explanation/dependence")
    curve = curves[curves["feature"] == "ionicity"]
    raised, lowered = curve["value"][curve["low"] > 0], curve["value"][curve["high"] < 0]
    if raised.empty and lowered.empty:
        trend = "flat" if len(curve) else ""
    else:
        rises = lowered.max() < raised.min()
        trend = "rises" if rises else "another trend"
    paper = "rises" if results.functional == "PBE" else "flat"
    criterion = "the same trend, judged where the 95% band leaves zero"
    yield judge(
        "Partial dependence on ionicity", paper, trend, n, trend == paper if trend else None, criterion
    )


def _threshold(results: Results) -> Iterator[Claim]:
    here, n, holds = "", 0, None
    for step in results.read("explanation/threshold").itertuples():
        here = f"{step.threshold:.2f} ({step.low:.2f} to {step.high:.2f})"
        n = min(step.n_below, step.n_above)
        holds = (
            step.low <= PAPER_IONICITY <= step.high
            and step.p_value < SIGNIFICANCE
            and step.mae_above > step.mae_below
        )
    criterion = f"a step up (p < {SIGNIFICANCE}) whose 95% interval holds the paper's value"
    yield judge("The ionicity at which PBE's error steps up", str(PAPER_IONICITY), here, n, holds, criterion)


def _families(results: Results) -> Iterator[Claim]:
    ionicity = results.compounds["ionicity"]
    below, above = ionicity <= PAPER_IONICITY, ionicity > PAPER_IONICITY
    (n_below, _, low), (n_above, _, high) = (results.mean_error("dft", side) for side in (below, above))
    claim = f"PBE's MAE above an ionicity of {PAPER_IONICITY} over that below it"
    yield value_claim(claim, 246 / 113, ratio(high, low), min(n_below, n_above), 2)
    for family, (paper_below, paper_above, share) in BY_FAMILY.items():
        members = belongs(results.compounds, FAMILIES[family]) & ionicity.notna()
        yield mae_claim(
            results, "dft", members & below, f"{family}, ionicity ≤ {PAPER_IONICITY}", paper_below
        )
        yield mae_claim(
            results, "dft", members & above, f"{family}, ionicity > {PAPER_IONICITY}", paper_above
        )
        yield share_claim(f"Ionicity > {PAPER_IONICITY}, {family}", share, above[members])


def _named_compounds(results: Results) -> Iterator[Claim]:
    compounds = results.compounds
    rows = {name: compounds["reduced"] == reduced_formula(name) for name in (*NAMED_BELOW, *NAMED_ABOVE)}
    for name, paper in NAMED_BELOW.items():
        yield mae_claim(results, "dft", rows[name], name, paper)
    ionicities = {name: compounds["ionicity"][own].dropna() for name, own in rows.items()}
    known = {name: values.mean() for name, values in ionicities.items() if len(values)}
    wrong = [
        f"{name} {value:.2f}"
        for name, value in known.items()
        if (value > PAPER_IONICITY) == (name in NAMED_BELOW)
    ]
    here = f"{len(known) - len(wrong)} of {len(known)}" + (f"; not {', '.join(wrong)}" if wrong else "")
    claim = f"Compounds that the paper names lie on its side of {PAPER_IONICITY}"
    yield judge(claim, f"{len(rows)} of {len(rows)}", here, len(known), not wrong, "all of them")


def _reliable_region(results: Results) -> Iterator[Claim]:
    inside = results.region("paper").fillna(False)
    literal = mae_claim(results, "dft", inside, "inside the paper's selector", 107)
    yield replace(literal, verdict="untestable", criterion="our polarization is defined differently")
    for subgroup, about in (
        ("paper_without_polarization", "the paper's selector without polarization"),
        ("held_out", "the selector found here, held out"),
    ):
        inside = results.region(subgroup)
        yield mae_claim(results, "dft", inside.fillna(False), f"inside {about}", 107)
        yield mae_claim(results, "dft", (~inside).fillna(False), f"outside {about}", 247)
        yield share_claim(f"Compounds inside {about}", 368 / 1011, inside.dropna())
