"""Run the example in every docstring.

They are found in the source text, as doctest would skip the methods of a class that shows its
public path.
"""

import ast
import doctest

import pytest
from helpers import MODULES

import linmodseq
from linmodseq import games, printing

NAMES = {name: getattr(linmodseq, name) for name in linmodseq.__all__}
NAMES |= {"games": games, "printing": printing, "__name__": "__main__"}
DOCSTRINGS = [
    pytest.param(path, node, id=f"{module}:{node.lineno}")
    for module, path in MODULES.items()
    for node in ast.walk(ast.parse(path.read_bytes()))
    if isinstance(node, ast.Constant) and isinstance(node.value, str) and "\n" in node.value
    if any(line.lstrip().startswith(">>> ") for line in node.value.splitlines())
]


def test_no_example_is_missed():
    lines = [line for path in MODULES.values() for line in path.read_text("utf-8").splitlines()]
    found = [doctest.DocTestParser().get_examples(each.values[1].value) for each in DOCSTRINGS]
    assert sum(map(len, found)) == sum(line.lstrip().startswith(">>> ") for line in lines)


@pytest.mark.parametrize(("path", "node"), DOCSTRINGS)
def test_example(path, node, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    test = doctest.DocTestParser().get_doctest(node.value, NAMES, "", str(path), node.lineno - 1)
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    assert runner.run(test).failed == 0
