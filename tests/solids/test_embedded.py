"""The records that ship with the project."""

from functools import cache

import numpy as np
import pytest
from ase.collections import dcdft
from coverage_and_agreement import beside_vasp, compound_class, embedded_tables

from xcorrect.engines.gpaw.datasets import datasets
from xcorrect.paths import PROJECT, RESOURCES
from xcorrect.solids.elements import GASES
from xcorrect.solids.embedded import compounds_file, elements_file, embedded_functionals
from xcorrect.solids.feature_names import FEATURES
from xcorrect.solids.features import features
from xcorrect.solids.open_route import CUTOFF, SMEARING, Method, structure_outcome
from xcorrect.solids.record import Record
from xcorrect.solids.store import read_outcomes
from xcorrect.tables import parse_formula

tables = cache(embedded_tables)


def test_the_pbe_table_is_broad_and_no_feature_is_constant():
    table = tables("pbe").table
    assert {"intermetallics", "oxides", "halides", "nitrides"} <= set(table["formula"].map(compound_class))
    assert {"ferromagnetic", "antiferromagnetic"} <= set(table["magnetic_order"])
    assert (table[list(FEATURES)].std() > 1e-3).all()


@pytest.mark.parametrize(("functional", "total", "ternaries"), [("pbe", 1000, 180), ("scan", 400, 40)])
def test_the_tables_are_large(functional, total, ternaries):
    sizes = tables(functional).table["formula"].map(parse_formula).map(len)
    assert len(sizes) >= total
    assert (sizes >= 3).sum() >= ternaries


@pytest.mark.parametrize("functional", embedded_functionals())
def test_every_row_is_complete_and_made_with_todays_settings(functional):
    table, failures = tables(functional)
    assert np.isfinite(table[["dHf_dft", "dHf_expt", *FEATURES]]).all(axis=None)
    assert len(failures) < 0.03 * (len(table) + len(failures))
    for record in read_outcomes(compounds_file(functional), elements_file(functional)):
        if isinstance(record, Record):
            assert (record.settings.cutoff, record.settings.smearing) == (CUTOFF, SMEARING)
            names = {
                e: potential.split()[0].split(".")[1] for e, potential in record.settings.potentials.items()
            }
            assert names == datasets(record.counts)


@pytest.mark.parametrize("formula", ["NiO", "MnO", "Cr2O3"])
def test_the_classic_antiferromagnets_have_their_order_and_a_gap(formula):
    row = tables("pbe").table.set_index("formula").loc[formula]
    assert row["magnetic_order"] == "antiferromagnetic"
    assert row["band_gap"] > 0.5


def test_the_relaxed_references_have_the_all_electron_volumes():
    stored = {record.id: record for record in read_outcomes(elements_file("pbe"))}
    for element in [
        "Al",
        "Si",
        "Ca",
        "Ti",
        "Fe",
        "Ni",
        "Cu",
        "Zr",
        "Nb",
        "Ru",
        "Pd",
        "Ag",
        "W",
        "Os",
        "Ir",
        "Pt",
        "Lu",
    ]:
        volume = stored[element].geometry.volume / len(stored[element].elements)
        assert volume == pytest.approx(dcdft.data[element]["wien2k_volume"], rel=0.03), element
    assert stored["O"].magnetism.order == "ferromagnetic"
    assert stored["Fe"].magnetism.moments == pytest.approx([2.2], abs=0.1)
    assert all(stored[gas].settings.relaxed and stored[gas].settings.kgrid == (1, 1, 1) for gas in GASES)


def test_pbe_agrees_with_vasp_and_the_docs_explain_each_outlier(vasp_reference):
    both = beside_vasp(tables("pbe").table, "pbe", vasp_reference / "solids_vasp.csv")
    assert len(both) >= 500
    assert both["difference"].count() >= 450
    assert both["difference"].abs().mean() <= 30
    page = (PROJECT / "docs" / "data.md").read_text(encoding="utf-8")
    assert [
        formula for formula in both.loc[both["difference"].abs() > 100, "formula"] if formula not in page
    ] == []


def test_scan_agrees_with_vasp(vasp_reference):
    both = beside_vasp(tables("scan").table, "scan", vasp_reference / "solids_vasp.csv")
    assert both["difference"].count() >= 300
    assert both["difference"].abs().mean() <= 60


def test_the_resources_stay_small():
    assert sum(file.stat().st_size for file in RESOURCES.rglob("*")) < 15e6


@pytest.mark.parametrize("compound", ["mp-1265", "mp-2658"])  # MgO, and the magnetic metal AlFe
def test_a_stored_record_is_computed_again_from_its_structure(open_programs, mirror, compound):
    stored = next(record for record in read_outcomes(compounds_file("pbe")) if record.id == compound)
    again = structure_outcome(mirror / f"fxcoudert/topology_databases/cif/{compound}.cif", compound, Method())
    assert again.settings == stored.settings
    assert again.energy == pytest.approx(stored.energy, abs=1e-3)
    assert again.other_energies == pytest.approx(stored.other_energies, abs=3e-3)
    assert features(again) == pytest.approx(features(stored), rel=5e-3, abs=5e-4)
