"""Bringing a saved game of format 1 or 2 up to date. Its ``version`` stays as it was."""

from __future__ import annotations

import json
from collections.abc import Iterable
from functools import reduce
from typing import Any

from linmodseq._packs.combined import parse_pack
from linmodseq._rules.rules import Rules
from linmodseq._support.typed_text import name_key
from linmodseq.games._card_game.layout import with_shuffle
from linmodseq.games._core.storable import Document
from linmodseq.games._storage.values import encoded, is_same


def upgraded(document: Document) -> Document:
    if document["version"] > 2:
        return document
    if document["game"] == "CardGame":
        rest = {key: value for key, value in document.items() if key != "reshuffles"}
        return rest | {"shuffles": reduce(with_shuffle, document["reshuffles"], (0, 0))}
    return document | {"settings": _built_in_settings(document["settings"], document["functions"])}


def _built_in_settings(old: Document, functions: dict[str, list[str]]) -> Document:
    text = json.dumps(old)
    for name, numbered in zip(old["players"], _made_distinct(old["players"]), strict=True):
        text = text.replace(json.dumps(name), json.dumps(numbered))
    settings: Document = json.loads(text)
    if isinstance(settings.get("teams"), list):
        teams = [team for team in settings["teams"] if team]
        names = _made_distinct(team[0] for team in teams)
        members = {name: team[-1] for name, team in zip(names, teams, strict=True)}
        settings["teams"] = encoded(members or None)
    if "pack" in settings:
        rules = encoded(Rules(parse_pack(settings.pop("pack")), **settings["rules"]))["Rules"]
        checks = {"tuple": [{"unsaved": name} for name in functions.get("checks", ())]}
        rules[1]["dict"] = [[k, checks if k == "checks" else v] for k, v in rules[1]["dict"]]
        settings["rules"] = {"Rules": rules + functions.get("rules", [])}
    if "scoring" in functions:
        settings["scoring"] = {"unsaved": functions["scoring"][0]}
    return settings


def _made_distinct(names: Iterable[str]) -> list[str]:
    """Add a number to each name that matches an earlier one, as 0.1.0 allowed."""
    distinct: dict[str, str] = {}
    for number, name in enumerate(names, 1):
        numbered = name
        while name_key(numbered) in distinct:
            numbered += f" ({number})"
        distinct[name_key(numbered)] = numbered
    return list(distinct.values())


def could_be(saved: Any, given: Any) -> bool:
    """Compare with a `CardGame`'s setting, of which format 2 often has only the type's name."""
    if isinstance(saved, dict) and "unsaved" in saved:
        if not isinstance(given, dict):
            return saved["unsaved"] in ("bool", "str_")  # numpy's
        [(kind, content)] = given.items()
        match kind, content:
            case ("Enum" | "object", [name, *_]) | ("unsaved", name) | ("Rules", [_, _, name]):
                return bool(name == saved["unsaved"])
        return bool(kind == saved["unsaved"])
    if isinstance(saved, dict) and isinstance(given, dict) and saved.keys() == given.keys():
        return could_be(list(saved.values()), list(given.values()))
    if isinstance(saved, list) and isinstance(given, list):
        return len(saved) == len(given) and all(map(could_be, saved, given))
    return is_same(saved, given)
