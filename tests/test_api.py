"""The public names, their types, and the direction of imports."""

import ast
import inspect
import re
import subprocess
import sys
from graphlib import TopologicalSorter
from importlib import import_module
from pathlib import Path

import pytest

import linmodseq

HERE, SOURCE = Path(__file__).parent, Path(linmodseq.__file__).parent
MODULES = {
    ".".join(("linmodseq", *path.relative_to(SOURCE).with_suffix("").parts)).removesuffix(
        ".__init__"
    ): path
    for path in sorted(SOURCE.rglob("*.py"))
}
PUBLIC = {
    f"{name}.{export}": getattr(module, export)
    for name in MODULES
    if "._" not in name
    for module in [import_module(name)]
    for export in module.__all__
}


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
    documented = [
        name
        for name, value in PUBLIC.items()
        if inspect.isfunction(value) or inspect.isclass(value)
    ]
    assert [name for name in documented if ">>>" not in (PUBLIC[name].__doc__ or "")] == []


def imports(node):
    """The package's modules that this code loads, which leaves out imports for types alone."""
    if isinstance(node, ast.ImportFrom) and node.module in MODULES:
        for alias in node.names:
            yield (
                f"{node.module}.{alias.name}"
                if f"{node.module}.{alias.name}" in MODULES
                else node.module
            )
    elif not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
        for child in ast.iter_child_nodes(node):
            yield from imports(child)


def test_imports_point_one_way_as_the_manual_says():
    manual = (HERE.parent / "docs" / "contributing.rst").read_text("utf-8")
    rows = re.search(r"code-block:: text\n\n(.*?)\n\n", manual, re.DOTALL)[1].splitlines()
    layers = {
        name: layer
        for layer, row in enumerate(rows)
        for name in row.strip().split("   ")[0].split()
    }
    layers["linmodseq"] = layers["_cli"] - 0.5

    def layer(module):
        return layers[module.split(".")[:2][-1]]

    graph = {name: set(imports(ast.parse(path.read_bytes()))) for name, path in MODULES.items()}
    assert [
        (name, used) for name in graph for used in graph[name] if layer(used) > layer(name)
    ] == []
    assert len(list(TopologicalSorter(graph).static_order())) == len(graph)


@pytest.mark.parametrize("module", ["linmodseq.games", "linmodseq.printing", "linmodseq._cli"])
def test_no_extra_is_loaded_until_it_is_used(module):
    extras = "{'matplotlib', 'reportlab', 'pypdfium2', 'PIL', 'tqdm', 'scipy', 'distributed'}"
    code = f"import sys, {module}; print({extras} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_plotting_without_its_extra_names_it(monkeypatch):
    from linmodseq import games

    report = games.playtest(games.Sequencer(), "random", trials=1, max_moves=1)
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    with pytest.raises(ImportError, match=r"\.\[plot\]"):
        report.plot()
