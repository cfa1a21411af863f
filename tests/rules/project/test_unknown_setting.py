import pytest
from manifests import packaged
from outcomes import outcomes

RULE = "unknown-setting"
CODE = {"shop/__init__.py": "class Hours:\n    opens_at: int\n"}


@pytest.mark.parametrize(
    "sample",
    [
        "```toml\n[tool.shop]\nopens-at = 9\nshuts-at = 17\n```",
        "```ini\n[shop]\nopens_at = 9\nshuts_at = 17\n```",
        "```\n# pyproject.toml\n[tool.shop]\nopens-at = 9\nshuts-at = 17\n```",
        "Settings:\n\n    [shop]\n    opens_at = 9\n    shuts_at = 17",
        "In `shop.yml`:\n\n```\nopens_at:\n  weekday: 9\nshuts_at: 17\n```",
        "In `shop.yml`:\n\n```yaml\nopens_at: 9\nshuts_at:\n  weekday: 17\n```",
    ],
)
def test_a_key_that_nothing_reads(repo, sample):
    assert [found for _, found in outcomes(packaged(repo, sample, CODE), RULE)] == [
        "supported",
        "warning",
    ]


@pytest.mark.parametrize(
    "sample",
    [
        "```toml\n[tool.other]\nopens-at = 9\nshuts-at = 17\n```",
        "```toml\n[tool.shop.prices]\nopens-at = 9\napples = 17\n```",
        "```yaml\nopens_at: 9\nshuts_at: 17\n```",
    ],
)
def test_keys_that_are_not_ours_make_no_claim(repo, sample):
    assert outcomes(packaged(repo, sample, CODE), RULE) == []


@pytest.mark.parametrize(
    ("table", "count"), [("tools.shop", 1), ("tool.shop", 0), ("tools.till", 0)]
)
def test_a_slip_in_the_header_of_the_projects_table(repo, table, count):
    files = {"pyproject.toml": '[project]\nname = "shop"', "README.md": f"```toml\n[{table}]\n```"}
    assert len(repo.write(files).findings()) == count
