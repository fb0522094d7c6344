"""The public names, their signatures, their examples and their paths."""

import inspect
import pickle
import sys
import traceback
import typing
from importlib import import_module
from pathlib import Path

import pytest
from helpers import MODULES

import linmodseq

HERE = Path(__file__).parent
PUBLIC = {
    f"{name}.{export}": getattr(module, export)
    for name in MODULES
    if "._" not in name
    for module in [import_module(name)]
    for export in module.__all__
}


def is_defined_here(value):
    return inspect.isfunction(value) or inspect.isclass(value)


def signature(function):
    """Names, kinds and defaults, which are what a caller depends on."""
    whole = inspect.signature(function)
    bare = [each.replace(annotation=each.empty) for each in whole.parameters.values()]
    return str(whole.replace(parameters=bare, return_annotation=whole.empty))


def describe(name, value):
    if inspect.isfunction(value):
        yield f"{name}{signature(value)}"
    elif inspect.isclass(value) and not issubclass(value, Exception):
        is_made_by_users = value.__name__ in MADE_BY_USERS
        yield f"{name}{signature(value) if is_made_by_users else ''}"
        own = [base for base in value.__mro__ if base.__module__.startswith("linmodseq")]
        members = {
            member for base in own for member in [*vars(base), *inspect.get_annotations(base)]
        }
        for member in sorted(each for each in members if not each.startswith("_")):
            found = getattr(value, member, None)
            is_method = inspect.isfunction(found) or inspect.ismethod(found)
            yield f"{name}.{member}{signature(found) if is_method else ''}"
    else:
        yield name


# The other classes are public for their types and members; their constructors are not.
MADE_BY_USERS = {
    "Pack",
    "CombinedPack",
    "Rules",
    "Estimate",
    "Gallery",
    "Free",
    "Move",
    "SearchBot",
    "MinimalBot",
    "Rummy",
    "Sequencer",
    "SequenceBoard",
}


def test_the_public_names_and_signatures_are_pinned():
    first_names = {id(value): name for name, value in reversed(PUBLIC.items())}
    lines = [
        line
        for name, value in PUBLIC.items()
        for line in (describe(name, value) if first_names[id(value)] == name else [name])
    ]
    assert lines == (HERE / "public_api.txt").read_text().splitlines()


def test_public_functions_and_classes_have_an_example():
    documented = [name for name, value in PUBLIC.items() if is_defined_here(value)]
    assert [name for name in documented if ">>>" not in (PUBLIC[name].__doc__ or "")] == []


@pytest.mark.parametrize("name", [name for name, value in PUBLIC.items() if is_defined_here(value)])
def test_a_name_has_a_public_path(name):
    value = PUBLIC[name]
    assert PUBLIC[f"{value.__module__}.{value.__name__}"] is value
    for protocol in (2, 5):
        assert b"._" not in pickle.dumps(value, protocol)
        assert pickle.loads(pickle.dumps(value, protocol)) is value


def test_tracebacks_and_type_hints_work_with_public_paths():
    assert traceback.format_exception_only(linmodseq.RuleError("no")) == [
        "linmodseq.RuleError: no\n"
    ]
    assert repr(linmodseq.Pack) == "<class 'linmodseq.Pack'>"
    assert typing.get_type_hints(linmodseq.Meld)["run"] is linmodseq.Run


def test_plotting_without_its_extra_names_it(monkeypatch):
    from linmodseq import games

    report = games.playtest(games.Sequencer(), "random", trials=1, max_moves=1)
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    with pytest.raises(ImportError, match=r"\.\[plot\]"):
        report.plot()
