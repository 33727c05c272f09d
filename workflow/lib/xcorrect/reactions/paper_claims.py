"""The reactions paper's claims, each beside what we measure."""

from collections.abc import Iterator

import pandas as pd

from xcorrect.claims import Claim, agrees, judge
from xcorrect.reactions.levels import BASES, MODEL_NAMES, TERMS, Level
from xcorrect.reactions.routed import FULL
from xcorrect.reactions.table import at_level

LEVEL = ["functional", "basis"]
# Level, model, superset, error measure, and the paper's in-sample value.
FIGURES = (
    ("PBE/MINIX", "dft", FULL, "mape", 209.0),
    ("PBE/MINIX", "dft", FULL, "mae", 18.3),
    ("PBE/MINIX", "dft", FULL, "rmsd", 35.4),
    ("PBE/MINIX", "dft", "SMALL", "mape", 182.9),
    ("PBE0/MINIX", "dft", "SMALL", "mape", 175.6),
    ("PBE/MINIX", "lr_full", FULL, "mape", 145.4),
    ("PBE/MINIX", "rf_lr", FULL, "mape", 85.1),
    ("PBE/MINIX", "rf_lr", FULL, "mae", 12.6),
    ("PBE/MINIX", "rf_lr", FULL, "rmsd", 24.1),
    ("PBE0/MINIX", "rf_lr", FULL, "mape", 101.9),
    ("PBE/MINIX", "lr_superset", "SMALL", "mape", 134.0),
    ("PBE0/MINIX", "lr_superset", "SMALL", "mape", 130.2),
    ("PBE/def2-TZVP", "lr_full", "BARRIER", "mape", 54.9),
    ("PBE/def2-TZVP", "lr_superset", "BARRIER", "mape", 25.2),
)
NO_DATA = (
    ("PBE0/def2-QZVP: MAPE of DFT, LR(FULL) and RF/LR", "32.4, 30.5, 25.5", "its terms are not published"),
    ("WCCR10 at PBE/MINIX: MAPE of DFT, LR(FULL) and RF/LR", "70.7, 52.7, 47.6", "WCCR10 is not available"),
    ("GMTKN55 with LP14 at PBE/MINIX: the same", "207.3, 144.2, 84.4", "LP14 is not available"),
)


def paper_claims(tables: dict[str, pd.DataFrame]) -> list[Claim]:
    """`tables` holds GMTKN55's metrics, coefficients, classifier and importance, and the metals' results."""
    size = int(tables["metrics"]["n"].max())
    return [
        *_figures(tables["metrics"]),
        *_trends(tables["metrics"], size),
        *_weights(tables["coefficients"], size),
        *_forest(tables["classifier"], tables["importance"], size),
        *_metals(tables["metal_metrics"], tables["metal_predictions"]),
        *(judge(claim, paper, why, 0, None) for claim, paper, why in NO_DATA),
    ]


def _figures(metrics: pd.DataFrame) -> Iterator[Claim]:
    for level, model, superset, measure, paper in FIGURES:
        rows = at_level(metrics, Level.parse(level)).set_index(["model", "superset", "protocol"]).sort_index()
        claim = f"{level}, {MODEL_NAMES[model]}, {superset}: {measure.upper()}"
        for protocol in ("in_sample",) if model == "dft" else ("in_sample", "by_subset"):
            row = rows.loc[model, superset, protocol]
            here = row[measure]
            if model == "dft":
                holds, criterion = agrees(here, paper, 0.005), "within 0.5%"
            else:
                holds, criterion = here <= 1.1 * paper, "at most 10% above the paper's in-sample value"
            yield judge(
                claim, str(paper), f"{here:.1f}", int(row["n"]), holds, criterion, f"gmtkn55, {protocol}"
            )


def _usually(
    claim: str, paper: str, cases: pd.Series, unit: str, n: int, data: str, share: float = 1
) -> Claim:
    criterion = "in all" if share == 1 else f"in at least {share:.0%}"
    here = f"{cases.sum()} of {len(cases)} {unit}"
    return judge(claim, paper, here, n, bool(cases.mean() >= share), criterion, data)


def _trends(metrics: pd.DataFrame, size: int) -> Iterator[Claim]:
    for protocol in ("in_sample", "by_subset"):
        rows, data = metrics[metrics["protocol"] == protocol], f"gmtkn55, {protocol}"
        mape, mae = (
            rows.pivot(index=["superset", *LEVEL], columns="model", values=m) for m in ("mape", "mae")
        )
        whole, parts = mape.loc[FULL], mape.drop(FULL)
        if protocol == "in_sample":
            falls = (whole["dft"].unstack()[list(BASES[:3])].diff(axis=1).iloc[:, 1:] < 0).all(axis=1)
            yield _usually(
                "DFT's MAPE falls as the basis grows", "always", falls, "functionals", size, "gmtkn55"
            )
        for claim, paper, cases, unit, share in (
            ("LR(FULL) lowers DFT's MAPE", "almost always", whole["lr_full"] < whole["dft"], "levels", 0.8),
            ("RF/LR lowers LR(FULL)'s MAPE", "always", whole["rf_lr"] < whole["lr_full"], "levels", 1),
            ("RF/LR lowers DFT's MAE", "where given", (mae["rf_lr"] < mae["dft"]).loc[FULL], "levels", 1),
            (
                "A superset's own model beats LR(FULL) in MAPE",
                "consistently",
                parts["lr_superset"] < parts["lr_full"],
                "levels and supersets",
                0.9,
            ),
        ):
            yield _usually(claim, paper, cases, unit, size, data, share)


def _weights(coefficients: pd.DataFrame, size: int) -> Iterator[Claim]:
    final = coefficients[coefficients["protocol"] == "in_sample"].set_index(["linear_model", *LEVEL])
    for claim, distance in (
        ("The weights approach 1", (final[list(TERMS[:-1])] - 1).abs().mean(axis=1)),
        ("The intercept approaches 0", final["intercept"].abs()),
    ):
        by_basis = distance.unstack()
        closer = by_basis["def2-TZVP"] < by_basis["MINIX"]
        yield _usually(f"{claim} from MINIX to def2-TZVP", "mostly", closer, "models", size, "gmtkn55", 0.7)
    for protocol in ("random", "by_subset"):
        rows = coefficients[coefficients["protocol"] == protocol].dropna(subset="test_mape")
        means = rows.groupby(["linear_model", *LEVEL])[["train_mape", "test_mape"]].mean()
        stable = means["test_mape"] <= 1.25 * means["train_mape"]
        claim = "Test MAPE stays near training MAPE (at most 25% above)"
        yield _usually(claim, "stable", stable, "models", size, f"gmtkn55, {protocol}", 0.8)


def _forest(classifier: pd.DataFrame, importance: pd.DataFrame, size: int) -> Iterator[Claim]:
    right = {part: classifier[f"n_{part}"] * classifier[f"{part}_accuracy"] for part in ("train", "test")}
    sums = (
        classifier.assign(**right).groupby(["protocol", *LEVEL])[["train", "test", "n_train", "n_test"]].sum()
    )
    overall, held_out = (
        (sums["train"] + sums["test"]) / (sums["n_train"] + sums["n_test"]),
        sums["test"] / sums["n_test"],
    )
    for accuracy, data in (
        (overall["random"], "training and test reactions together, as in the paper"),
        (held_out["random"], "random"),
        (held_out["by_subset"], "by_subset"),
    ):
        median = accuracy.median()
        claim = "The forest names the superset"
        yield judge(
            claim, "above 93%", f"{median:.1%}", size, median > 0.93, "median level", f"gmtkn55, {data}"
        )
    test = importance[(importance["part"] == "test") & (importance["score"] == "accuracy")]
    rank = test.pivot(index=LEVEL, columns="term", values="importance").rank(axis=1, ascending=False)
    for claim, cases in (
        (
            "Exchange and correlation matter most to the forest",
            (rank[["exchange", "correlation"]] <= 2).all(axis=1),
        ),
        ("Kinetic energy comes third", rank["kinetic"] == 3),
    ):
        yield _usually(claim, "consistently", cases, "levels", size, "gmtkn55, random", 0.8)


def _metals(metrics: pd.DataFrame, predictions: pd.DataFrame) -> Iterator[Claim]:
    whole, data = metrics[metrics["superset"] == FULL], "metals, in place of WCCR10"
    size = int(whole["n"].min())
    for measure in ("mape", "mae"):
        for (functional, basis), row in whole.pivot(index=LEVEL, columns="model", values=measure).iterrows():
            for model in ("lr_full", "rf_lr"):
                yield judge(
                    f"{functional}/{basis}: {MODEL_NAMES[model]} keeps DFT's {measure.upper()} on metals",
                    "at every level" if measure == "mape" else "not given",
                    f"{row['dft']:.1f} to {row[model]:.1f}",
                    size,
                    row[model] <= 1.05 * row["dft"],
                    "at most 5% above DFT",
                    data,
                )
    falls_back = predictions.loc[predictions["model"] == "rf_lr", "linear_model"] == FULL
    yield _usually(
        "The forest falls back to LR(FULL)", "typically", falls_back, "predictions", size, data, 0.5
    )
