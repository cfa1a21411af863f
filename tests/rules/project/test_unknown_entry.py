import pytest
from notebooks import markdown, notebook
from outcomes import outcome, outcomes
from pages import fence, with_kiln, wrong_words

KEYS = ["peak_heat", "soak_time", "vent_width", "shelf_count"]
COLLECTIONS = {
    "signature": "def fire(peak_heat, soak_time, vent_width, shelf_count): ...",
    "class": "class Plan:\n" + "".join(f"    {key}: int\n" for key in KEYS),
    "dict": f"DEFAULTS = {dict.fromkeys(KEYS, 1)}",
    "dict call": f"DEFAULTS = dict({', '.join(f'{key}=1' for key in KEYS)})",
    "list": f"KNOWN = {KEYS}",
    "enum": "class Key(Enum):\n" + "".join(f"    K{n} = {k!r}\n" for n, k in enumerate(KEYS)),
    "reads": "def load(given):\n" + "".join(f"    given.get({key!r})\n" for key in KEYS),
}
LISTINGS = {
    "table": lambda keys: "| Name | Wozu |\n|-|-|\n" + "".join(f"| {k} | Gut |\n" for k in keys),
    "later column": lambda keys: "| A | B |\n|-|-|\n" + "".join(f"| 1 | `{k}` |\n" for k in keys),
    "list": lambda keys: "".join(f"- `{key}` does its job.\n" for key in keys),
    "bold": lambda keys: "".join(f"* **{key}**: fine.\n" for key in keys),
    "headings": lambda keys: "".join(f"## `{key}`\n\nFine.\n\n" for key in keys),
    "sentence": lambda keys: "Use `{}`, `{}`, `{}`, `{}` or `{}`.".format(*keys),
}


def write(repo, keys, code=COLLECTIONS["dict"], listing="list"):
    return repo.write({"kiln/__init__.py": code, "README.md": LISTINGS[listing](keys)})


@pytest.mark.slow
@pytest.mark.parametrize(
    ("collection", "listing"),
    [*((name, "list") for name in COLLECTIONS), *(("dict", name) for name in LISTINGS)],
)
def test_the_odd_key_is_a_warning(repo, collection, listing):
    write(repo, [*KEYS, "door_lock"], COLLECTIONS[collection], listing)
    assert sorted(outcomes(repo, "unknown-entry")) == [
        ("door_lock", "warning"),
        *((key, "supported") for key in sorted(KEYS)),
    ]


def test_a_schema_is_a_collection(repo):
    schema = str({"properties": {key: {} for key in KEYS}}).replace("'", '"')
    write(repo, [*KEYS[:3], "door_lock"], "").write({"kiln/schema.json": schema})
    assert outcome(repo, "unknown-entry", "door_lock") == "warning"


def test_keys_may_be_spelt_by_a_convention_of_their_own(repo):
    keys = [f"KILN_{key.upper()}" for key in KEYS]
    assert outcomes(write(repo, keys), "unknown-entry") == [(key, "supported") for key in keys]


def test_the_one_key_that_breaks_the_convention_is_a_warning(repo):
    write(repo, [*KEYS[:3], "shelf-count"])
    assert outcome(repo, "unknown-entry", "shelf-count") == "warning"


def test_a_list_that_mostly_differs_describes_something_else(repo):
    assert outcomes(write(repo, [*KEYS[:2], "door_lock", "fan_speed"]), "unknown-entry") == []


def test_a_short_list_may_go_beyond_a_dict_unless_history_knows_the_key(repo):
    write(repo, [*KEYS[:3], "door_lock"])
    assert outcome(repo, "unknown-entry", "door_lock") == "guessed-owner"
    write(repo, [*KEYS[:3], "latch"])
    repo.commit({"kiln/door.py": "def latch(): ..."}).commit({"kiln/door.py": ""})
    assert outcome(repo, "unknown-entry", "latch") == "warning"


def test_common_words_match_a_large_collection_by_chance(repo):
    keys = ["name", "label", "title", "owner"]
    code = f"KNOWN = {[*keys, *KEYS, 'size']}"
    assert outcome(write(repo, [*keys, "latch"], code), "unknown-entry", "latch") == "guessed-owner"


def test_a_note_on_what_a_release_added_is_excused(repo):
    note = ", ".join(f"``{key}``" for key in [*KEYS, "door_lock"])
    write(repo, []).write({"guide.rst": f".. versionadded:: 2\n   {note}\n"})
    assert outcome(repo, "unknown-entry", "door_lock") == "excused: other-version"


def test_two_matches_need_a_near_miss(repo):
    write(repo, [*KEYS[:2], "door_lock"])
    assert outcome(repo, "unknown-entry", "door_lock") == "guessed-owner"
    write(repo, [*KEYS[:2], "vent_widths"])
    assert outcome(repo, "unknown-entry", "vent_widths") == "warning"


def test_a_key_that_other_code_has_is_undecided(repo):
    write(repo, [*KEYS, "door_lock"]).write({"kiln/door.py": "DOOR_LOCK = True"})
    assert outcome(repo, "unknown-entry", "door_lock") == "used-elsewhere"


def test_a_compound_that_other_code_has_is_no_slip(repo):
    write(repo, [*KEYS[:3], "shelf_counts"]).write({"kiln/page.js": "show(plan.shelf_counts)"})
    assert outcome(repo, "unknown-entry", "shelf_counts") == "used-elsewhere"


def test_a_variable_may_be_read_by_a_library(repo):
    names = [key.upper() for key in KEYS]
    write(repo, [*names, "DOOR_LOCK"], "".join(f"os.getenv({name!r})\n" for name in names))
    assert outcome(repo, "unknown-entry", "DOOR_LOCK") == "may-be-foreign"


@pytest.mark.parametrize("title", ["Troubleshooting", "Sub-zero"])
def test_an_ordinary_heading_among_keys_is_no_key(repo, title):
    page = LISTINGS["headings"](KEYS) + f"## {title}\n"
    write(repo, KEYS).write({"README.md": page})
    assert outcomes(repo, "unknown-entry") == [(key, "supported") for key in KEYS]


def test_only_its_own_words_excuse_a_row(repo):
    rows = LISTINGS["list"]([*KEYS, "door_lock"]) + "- `fan_speed` was removed.\n"
    page = f"The form was replaced by these:\n\n{rows}"
    write(repo, KEYS, COLLECTIONS["list"]).write({"README.md": page})
    assert outcome(repo, "unknown-entry", "door_lock") == "warning"
    assert outcome(repo, "unknown-entry", "fan_speed") == "excused: past"


def test_a_list_in_a_docstring(repo):
    rows = "".join(f"- ``{key}``: fine.\n" for key in [*KEYS, "door_lock"])
    write(repo, [], f'"""Known:\n\n{rows}"""\n{COLLECTIONS["dict"]}')
    assert outcome(repo, "unknown-entry", "door_lock") == "warning"


def test_pasted_help_of_a_program_that_cannot_be_followed(repo):
    flags = ["--peak", "--soak", "--vent", "--fan"]
    rows = "".join(f"  {flag} N  Set it.\n" for flag in [*flags, "--door"])
    code = "".join(f"Switch({flag!r}, help='Set it.')\n" for flag in flags)
    write(repo, [], code).write({"README.md": fence(f"Usage: kiln [OPTIONS]\n\n{rows}", "text")})
    assert outcome(repo, "unknown-entry", "--door") == "warning"


def test_the_finding_names_the_collection_and_the_entry_left_out(repo):
    (finding,) = write(repo, [*KEYS[:3], "shelf_total_count"]).check().findings
    assert finding.explanation == "`DEFAULTS` has no key `shelf_total_count`"
    assert finding.hint == "did you mean `shelf_count`?"


def test_a_string_in_many_pieces_is_no_list(repo):
    pieces = "".join(f"        {key!r}\n" for key in KEYS * 3)
    assert outcomes(write(repo, KEYS, f"TEXT = {{'a': (\n{pieces} + x)}}"), "unknown-entry") == []


@pytest.mark.slow
def test_a_long_table_is_checked_to_its_end(repo):
    keys = [f"zone_{number}" for number in range(300)]
    code = "class Zones:\n" + "".join(f"    {key}: int\n" for key in keys)
    write(repo, [*keys, "door_lock"], code, "table")
    assert outcome(repo, "unknown-entry", "door_lock") == "warning"


def test_a_heading_that_links_to_another_project(repo):
    page = LISTINGS["headings"](KEYS) + "## [door_lock](https://example.org/doors)\n"
    write(repo, KEYS).write({"README.md": page})
    assert outcome(repo, "unknown-entry", "door_lock") == "may-be-foreign"


def test_a_list_in_a_notebook(repo):
    cells = markdown(LISTINGS["list"]([*KEYS, "door_lock"])), ""
    write(repo, []).write({"guide.ipynb": notebook(*cells)})
    assert outcome(repo, "unknown-entry", "door_lock") == "warning"


@pytest.mark.parametrize(
    ("path", "expected"), [("kiln/__init__.py", "used-elsewhere"), ("kiln/other.py", "warning")]
)
def test_a_plain_word_beside_the_collection_is_no_slip(repo, path, expected):
    code = "class Plan:\n" + "".join(f"    def {key}(self): ...\n" for key in [*KEYS, "close"])
    write(repo, [*KEYS, "closed"], code)
    with (repo.root / path).open("a") as file:
        file.write("\nprint(getattr(plan, 'closed', None))")
    assert outcome(repo, "unknown-entry", "closed") == expected


def test_an_operand_is_no_key(repo):
    write(repo, [*KEYS, "peak_heat2 + soak_time"])
    assert sorted(outcomes(repo, "unknown-entry")) == [(key, "supported") for key in sorted(KEYS)]


def test_several_dicts_with_the_same_keys_are_not_all_the_keys(repo):
    write(repo, [*KEYS, "door_lock"], COLLECTIONS["dict"])
    assert outcome(repo, "unknown-entry", "door_lock") == "warning"
    repo.write({"kiln/gas.py": COLLECTIONS["dict"]})
    assert outcome(repo, "unknown-entry", "door_lock") == "guessed-owner"


def test_keys_that_only_resemble_private_names(repo):
    code = "class Plan:\n" + "".join(f"    _{key}: int\n" for key in KEYS)
    write(repo, [*KEYS, "door_lock"], code)
    assert outcome(repo, "unknown-entry", "door_lock") == "guessed-owner"


@pytest.mark.parametrize(
    ("flag", "expected"), [("--help", "may-be-foreign"), ("--lock", "warning")]
)
def test_any_library_supplies_help(repo, flag, expected):
    flags = [f"--{key.replace('_', '-')}" for key in KEYS]
    write(repo, [*flags, flag], "".join(f"cli.add_option({each!r})\n" for each in flags))
    assert outcome(repo, "unknown-entry", flag) == expected


@pytest.mark.parametrize("key", ["`door_lock`", "door_lock"])
def test_a_key_that_links_to_another_site_may_be_another_projects(repo, key):
    page = LISTINGS["list"](KEYS) + f"- [{key}](https://doors.example/lock) too.\n"
    write(repo, []).write({"README.md": page})
    assert outcome(repo, "unknown-entry", "door_lock") == "may-be-foreign"


@pytest.mark.parametrize(("mark", "count"), [("", 0), ("`", 1)])
def test_a_hyphen_among_plain_names_is_english(repo, mark, count):
    keys = ["redis", "rabbit", "zookeeper", "kafka"]
    page = "".join(f"- {mark}{key}{mark}: It.\n" for key in [*keys, "in-memory"])
    code = f"ALIASES = {dict.fromkeys([*keys, 'memory'], 1)}"
    assert len(repo.write({"kiln/__init__.py": code, "README.md": page}).findings()) == count


def test_a_member_of_something_else_is_not_the_collections(repo):
    write(repo, [*(f"oven.{key}" for key in KEYS), "oven.door.door_lock"])
    assert outcome(repo, "unknown-entry", "oven.door.door_lock") == "may-be-foreign"


def test_a_switch_may_have_an_opposite(repo):
    flags = [f"--{key.replace('_', '-')}" for key in KEYS]
    write(repo, [*flags[1:], "--no-peak-heat"], COLLECTIONS["signature"])
    assert outcome(repo, "unknown-entry", "--no-peak-heat") == "may-be-foreign"


def test_a_foreign_base_may_have_the_odd_member(repo):
    code = "from clay import Base\n" + COLLECTIONS["class"].replace("Plan", "Plan(Base)")
    write(repo, [*KEYS, "door_lock"], code)
    assert outcome(repo, "unknown-entry", "door_lock") == "guessed-owner"


def test_the_code_may_put_a_prefix_before_a_key(repo):
    keys = [key.upper() for key in KEYS]
    write(repo, [*keys, "GAS_DOOR_LOCK"], f"DEFAULTS = {dict.fromkeys(keys, 1)}")
    repo.write({"kiln/gas.py": 'read(prefix, "DOOR_LOCK")'})
    assert outcome(repo, "unknown-entry", "GAS_DOOR_LOCK") == "used-elsewhere"


@pytest.mark.parametrize(("form", "count"), [("{}", 0), ("`{}`", 1)])
def test_an_unmarked_title_need_not_be_a_key_of_a_data_file(repo, form, count):
    names = ["GasKiln", "WoodKiln", "SaltKiln", "SodaKiln"]
    data = "{" + ", ".join(f'"{name}": 1' for name in names) + "}"
    page = "".join(f"- {form.format(name)}\n" for name in (*names, "BigRaku"))
    repo.write({"kiln/__init__.py": "", "kiln/kinds.json": data, "README.md": page})
    assert len(repo.findings()) == count


def test_a_key_that_ends_in_an_underscore_is_only_the_start_of_a_name(repo):
    code = "DEFAULTS = dict(heat=900, soak=8, vent=1, fan=0, trays=3)"
    page = "The settings are `heat`, `soak`, `vent`, `fan` and `{}`."
    assert wrong_words(repo, code, page.format("top_rack_")) == []
    assert wrong_words(repo, code, page.format("top_rack")) == ["top_rack"]


def test_a_reference_that_a_directive_declares_is_no_odd_key(repo):
    names = ("heat", "soak", "vent", "fan", "trays")
    with_kiln(repo, "class Oven:\n" + "".join(f"    def set_{each}(self): ...\n" for each in names))
    page = "".join(f"- :func:`set_{each}`\n" for each in (*names[:4], "tray"))
    repo.write({"docs/conf.py": "extensions = []", "docs/index.rst": page})
    assert ("unknown-entry", "set_tray") in repo.findings()
    repo.write({"docs/api.rst": ".. function:: set_tray()\n"})
    assert ("unknown-entry", "set_tray") not in repo.findings()


def test_a_directive_does_not_vouch_for_its_own_key(repo):
    names = ("HEAT", "SOAK", "VENT", "FAN", "TRAYS")
    with_kiln(repo, f"DEFAULTS = { {f'KILN_{each}': 1 for each in names} }")
    page = "".join(f".. data:: KILN_{each}\n\n" for each in (*names[:4], "RACKS"))
    repo.write({"docs/conf.py": "extensions = []", "docs/index.rst": page})
    assert repo.findings() == [("unknown-entry", "KILN_RACKS")]


def test_the_keys_of_a_dict_in_an_example(repo):
    example = fence(f"print({dict.fromkeys([*KEYS, 'door_lock'], 1)})")
    write(repo, []).write(
        {"README.md": example, "examples/fire.py": f"print({dict.fromkeys(KEYS)})"}
    )
    assert outcome(repo, "unknown-entry", "door_lock") == "warning"


@pytest.mark.parametrize(
    ("collection", "expected"), [("dict", "warning"), ("reads", "guessed-owner")]
)
def test_code_need_not_read_every_plain_key_of_its_data(repo, collection, expected):
    write(repo, [*KEYS, "gilded"], COLLECTIONS[collection])
    assert outcome(repo, "unknown-entry", "gilded") == expected


def test_a_heading_gives_an_option_without_its_dashes(repo):
    code = f"{COLLECTIONS['dict'].replace('vent_width', 'vent_widths')}\nFLAG = '--vent-width'"
    write(repo, [*KEYS[:2], KEYS[3], "vent-width"], code, "headings")
    assert outcome(repo, "unknown-entry", "vent-width") == "used-elsewhere"
