"""misspelt-name, on a class that a docstring names and no code has."""

import pytest

CODE = '''
    class MultiArraySource: ...
    class GlazeMixerUnit: ...

    def fire():
        """{}"""
'''


@pytest.mark.slow
@pytest.mark.parametrize(
    ("sentence", "count"),
    [
        ("Takes a TraceArraySource.", 1),
        ("Takes a GlazeUnitUnit, twice over.", 1),
        pytest.param("Takes a TraceSoundSource.", 0, id="only the last word"),
        pytest.param("Takes an ArraySource.", 0, id="a short form"),
        pytest.param("Takes MultiArraySources.", 0, id="a plural"),
        pytest.param("Takes a GlazeXUnit.", 0, id="a blank"),
        pytest.param("Takes a QArraySource.", 0, id="a library's mark"),
        pytest.param(
            "Write\n\n        class CustomizedTraceArraySource:", 0, id="an example without markup"
        ),
        pytest.param("Takes a MyArraySource.", 0, id="the reader's"),
        pytest.param("Takes a clay.stores.TraceArraySource.", 0, id="another project's"),
        pytest.param("It was called TraceArraySource.", 0, id="the past"),
    ],
)
def test_a_class_among_its_kin(repo, sentence, count):
    assert len(repo.write({"kiln/__init__.py": CODE.format(sentence)}).findings()) == count


def test_a_page_may_name_the_readers_subclass(repo):
    files = {"kiln/__init__.py": CODE.format("Fire."), "README.md": "Write a TraceArraySource."}
    assert repo.write(files).findings() == []
