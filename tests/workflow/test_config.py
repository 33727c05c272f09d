import re

import pytest
import yaml

from xcorrect.config import load_schema, resolve
from xcorrect.errors import InputError
from xcorrect.paths import PROJECT

PAGES = [PROJECT / "README.md", PROJECT / "config/README.md", *sorted((PROJECT / "docs").glob("*.md"))]


def sections(schema, where=()):
    yield where, schema
    for key, part in schema.get("properties", {}).items():
        if "properties" in part:
            yield from sections(part, (*where, key))


SECTIONS = dict(sections(load_schema("config")))


@pytest.mark.parametrize("where", SECTIONS, ids=".".join)
def test_an_unknown_key_is_refused_by_name_in_every_section(where):
    config = {"colour": "red"}
    for key in reversed(where):
        config = {key: config}
    with pytest.raises(InputError, match="unknown key 'colour'"):
        resolve(config)


def test_a_misspelt_key_gets_a_hint_and_a_wrong_value_its_place():
    with pytest.raises(InputError, match="did you mean 'relax'"):
        resolve({"solids": {"Relaxx": True}})
    with pytest.raises(InputError, match=r"solids\.relax"):
        resolve({"solids": {"relax": "maybe"}})


def test_values_from_the_command_line_get_their_type():
    config = resolve({"analysis": {"splits": "2"}, "solids": {"relax": "True", "compounds": "1"}})
    assert (config["analysis"]["splits"], config["solids"]["relax"], config["solids"]["compounds"]) == (
        2,
        True,
        "1",
    )


def test_an_empty_section_gets_its_defaults():
    assert resolve(yaml.safe_load("solids:\n")) == resolve({})


def test_the_example_config_holds_only_defaults():
    assert resolve(yaml.safe_load((PROJECT / "config/config.yaml").read_text())) == resolve(resolve({}))


def test_every_key_is_in_the_docs():
    text = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    keys = {key for schema in SECTIONS.values() for key in schema["properties"]}
    assert sorted(key for key in keys if not re.search(rf"[`. ]{key}[`.:]", text)) == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
