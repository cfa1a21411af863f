"""misspelt-name, on the slips that are wrong wherever they stand."""

import pytest
from pages import fence, wrong_words

CODE = """
    from clay import KilnShelf

    INSTALLED_APPS = ["oven"]

    class GlazeFrame:
        def __init__(self, kdf_iter):
            self.extra_resources = self.__name__ = KilnShelf()
        def to_dask(self): ...
        def decorrelate_heat(self): ...
        def plot(self, axes, beta_ijk, glaze_ids):
            axes.set_xlabel(axes.BatchNorm3d())

    def declare(parser):
        parser.add_argument("--fetcher-rpc")
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("page", "word"),
    [
        ("Set `INSTALLED_APPS`:\n\n" + fence("INSTALLED_APS = []"), "INSTALLED_APS"),
        ("It calls to_dasK() for you.", "to_dasK"),
        ("`beta_ijk` is 'beta_Ijk'.", "beta_Ijk"),
        ("# GlazeFRame\n\nMake a `GlazeFrame`.", "GlazeFRame"),
        ("It needs a ``_name__`` attribute.", "_name__"),
        ("Give kdf_iter once.\n\nThen kbf_iter must stay the same.", "kbf_iter"),
        ("A `KilnShelf`.\n\nPut it on the `KilnSHelf`.", "KilnSHelf"),
        ("# Options\n\n## --fercher-rpc\n\nSee --fetcher-rpc.", "--fercher-rpc"),
        ("`extra_resources`\n\n" + fence("self.extra_resouces = {}"), "extra_resouces"),
        ("`kdf_iter`, so `a[0]*kdf_itre[1]`.", "kdf_itre"),
    ],
)
def test_a_slip_in_any_context(repo, page, word):
    assert wrong_words(repo, CODE, page) == [word]


def test_a_slip_is_reported_once_a_document(repo):
    assert wrong_words(repo, CODE, "Call to_dasK.\n\nAnd to_dasK again.") == ["to_dasK"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "page",
    [
        pytest.param("Like set_xlabel, there is set_zlabel.", id="another axis"),
        pytest.param(fence("beta_ijk + beta_ijl", "text"), id="another index"),
        pytest.param("It has kbf_iter.", id="short, and the real name is not at hand"),
        pytest.param("`kdf_iter` has the form kdf_ITER.", id="a blank in capitals"),
        pytest.param("Not all `INSTALLED_APPS` are INSTALLED_APPs.", id="a plural"),
        pytest.param("A `GlazeFrame` is one of our Glazeframes.", id="a word of prose"),
        pytest.param("Our `GlazeFrame` is like `clay.errors.GlazeFRame`.", id="another project's"),
        pytest.param(fence("decorrelated_heat = decorrelate_heat()"), id="another form"),
        pytest.param("It calls `__name_<kind>()`.", id="a pattern"),
        pytest.param("`glaze_ids` has the glaze_IDs.", id="an acronym's plural"),
        pytest.param("`extra_resources` is cut to extra_resourc… there.", id="cut off"),
        pytest.param("A `BatchNorm3d` does what BatchNorm3D does.", id="a brand"),
        pytest.param("We renamed to_dasK to to_dask.", id="about the slip"),
        pytest.param(
            "`extra_resources`\n\n" + fence("extra_resouces = 1\nprint(extra_resouces)"),
            id="a variable that works",
        ),
    ],
)
def test_what_may_be_meant_so(repo, page):
    assert wrong_words(repo, CODE, page) == []
