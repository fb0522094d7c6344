"""Making a game from ``--set NAME=VALUE``, and from a built-in game's own options."""

from __future__ import annotations

import re
from argparse import ArgumentTypeError
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import MISSING, Field, fields, is_dataclass
from functools import partial
from inspect import Parameter, signature
from math import isfinite
from typing import Any, NamedTuple

from linmodseq._cards.card import Card, read_card, space_of
from linmodseq._cards.space import Space
from linmodseq._packs.base import BasePack, spaces_of
from linmodseq._packs.combined import parse_pack
from linmodseq._rules.rules import Rules
from linmodseq._support.errors import LinmodseqError
from linmodseq._support.typed_text import plain
from linmodseq._support.wording import quoted
from linmodseq.games._core.built_in import BuiltInGame
from linmodseq.games._core.kind import kind_of
from linmodseq.games._core.settings import RULES_OPTIONS, Option, number_or_names, period

_BOOLEANS = dict.fromkeys(["true", "yes", "on", "1"], True) | dict.fromkeys(
    ["false", "no", "off", "0"], False
)
_MAY_BE_NONE = ("max_length", "max_wilds")
_RULES = {option.dest: option for option in RULES_OPTIONS}
_COLLECTIONS = (tuple, list, frozenset)
_TYPES = {kind.__name__: kind for kind in (bool, int, float, str, Card, *_COLLECTIONS)}
# Words in an annotation's text that name no type of value.
_NOT_TYPES = ("class", "Optional", "None")
# Full-width forms are included, as text and names are not passed through `plain`.
_EQUALS = re.compile("[=\uff1d]")
_COMMA = re.compile("[,\uff0c\u3001]")


class Declared(NamedTuple):
    """A setting of a designer's game: its default, or `Parameter.empty`, and its annotation."""

    value: Any
    annotation: str


class _Spaces(NamedTuple):
    """Those of a game's pack, before and after ``--set``."""

    usual: tuple[Space, ...]
    changed: tuple[Space, ...]


def options_of(found: Any) -> list[Option]:
    """List the options of a built-in game's class. Other games have only ``--set``."""
    is_built_in = isinstance(found, type) and issubclass(found, BuiltInGame)
    if is_built_in and found.__init__ is kind_of(found).game_class.__init__:
        return kind_of(found).options()
    return []


def declared_by(found: Any) -> dict[str, Declared]:
    """Return the settings of a class, or of an instance of a dataclass."""
    if is_dataclass(found):
        settings = [field for field in fields(found) if field.init]
        return {each.name: Declared(_value(found, each), str(each.type)) for each in settings}
    parameters = signature(found).parameters.values() if isinstance(found, type) else ()
    return {
        each.name: Declared(each.default, str(each.annotation))
        for each in parameters
        if each.kind in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY)
    }


def _value(found: Any, field: Field[Any]) -> Any:
    if not isinstance(found, type):
        return getattr(found, field.name)
    if field.default_factory is not MISSING:
        return field.default_factory()
    return Parameter.empty if field.default is MISSING else field.default


def make_game(
    found: Any, assignments: Iterable[str] = (), flags: Mapping[str, Any] | None = None
) -> Any:
    """Make what `find_game` found into a game. ``flags`` holds a built-in game's options."""
    texts = list(map(_split, assignments))
    if options := options_of(found):
        return found(**kind_of(found).arguments(_with_flags(options, texts, flags or {})))
    if not (texts or isinstance(found, type)):
        return found
    declared = declared_by(found)
    values = {name: each.value for name, each in declared.items()} | _changes(declared, texts)
    for name, value in values.items():
        if value is Parameter.empty:
            raise LinmodseqError(f"{name} has no default; give it, as --set {name}=VALUE")
    return (found if isinstance(found, type) else type(found))(**values)


def _split(assignment: str) -> tuple[str, str]:
    name, *value = _EQUALS.split(assignment, maxsplit=1)
    name, text = plain(name).strip(), "".join(value).strip()
    if not (name and text):
        raise LinmodseqError(f"--set takes NAME=VALUE, as in hand_size=5, not {quoted(assignment)}")
    return re.sub(r"[-\s]+", "_", name), text


def _known(name: str, names: Iterable[str]) -> str:
    """Find a setting, in any case. A keyword of the rules needs no "rules." before it."""
    names = list(names)
    for wanted in (name, f"rules.{name}"):
        for each in sorted(names, key=lambda each: each != wanted):
            if each.lower() == wanted.lower():
                return each
    advice = "to make its fields settings, put @dataclass(frozen=True) above the class"
    has = f"its settings are {', '.join(names)}" if names else advice
    raise LinmodseqError(f"this game has no setting {quoted(name)}; {has}")


def _with_flags(
    options: list[Option], texts: Iterable[tuple[str, str]], flags: Mapping[str, Any]
) -> dict[str, Any]:
    by_name = {f"rules.{o.dest}" if o in RULES_OPTIONS else o.dest: o for o in options}
    given = dict(flags)
    for name, text in texts:
        option = by_name[_known(name, by_name)]
        if option.dest in flags:
            raise LinmodseqError(f"{option.flag} and --set {name} are one setting; give only one")
        given[option.dest] = _parsed(name, text, _option_parser(option))
    return given


def _changes(declared: Mapping[str, Declared], texts: Sequence[tuple[str, str]]) -> dict[str, Any]:
    names: list[str] = []
    for name, (value, _) in declared.items():
        names += [f"{name}.{each}" for each in _RULES] if isinstance(value, Rules) else [name]
    field_texts: list[tuple[str, str, str]] = []
    rule_changes: dict[str, dict[str, Any]] = {}
    for typed, text in texts:
        name, _, keyword = _known(typed, names).partition(".")
        if keyword:
            parser = _pack if keyword == "pack" else _option_parser(_RULES[keyword])
            rule_changes.setdefault(name, {})[keyword] = _parsed(typed, text, parser)
        else:
            field_texts.append((name, typed, text))
    # Together, as one keyword may limit another.
    changes = {name: declared[name].value.changed(**each) for name, each in rule_changes.items()}
    defaults = {name: each.value for name, each in declared.items()}
    # The pack comes first, as cards are read in it.
    for name, typed, text in sorted(field_texts, key=lambda each: each[0] != "pack"):
        spaces = _Spaces(_spaces_in(defaults), _spaces_in(defaults | changes))
        changes[name] = _parsed(typed, text, _field_parser(name, declared[name], spaces))
    return changes


def _spaces_in(values: Mapping[str, Any]) -> tuple[Space, ...]:
    pack = values.get("pack") or getattr(values.get("rules"), "pack", None)
    return tuple(spaces_of(pack)) if isinstance(pack, BasePack) else ()


def _parsed(name: str, text: str, parser: Callable[[str], Any]) -> Any:
    try:
        return parser(text)
    except (ValueError, ArgumentTypeError) as error:
        is_ours = isinstance(error, LinmodseqError | ArgumentTypeError)
        reason = error if is_ours else "it must be a whole number"
        raise LinmodseqError(f"cannot set {name} to {quoted(text)}: {reason}") from None


def _option_parser(option: Option) -> Callable[[str], Any]:
    if "action" in option.keywords:
        return _boolean
    parser = option.keywords.get("type", _tidied)
    parsers = {int: _integer, float: _number, period: _period, number_or_names: _players}
    parser = parsers.get(parser, parser)
    return _or_none(parser) if option.dest in _MAY_BE_NONE else parser


def _field_parser(name: str, declared: Declared, spaces: _Spaces) -> Callable[[str], Any]:
    if name == "players":
        return _players
    value, annotation = declared
    words = re.findall(r"\w+\b(?!\.)", annotation)  # without the modules' names
    parser = _parser_like([value], [word for word in words if word not in _NOT_TYPES], spaces)
    return _or_none(parser) if value is None or {"None", "Optional"} & {*words} else parser


def _parser_like(
    defaults: Iterable[Any], annotated: Sequence[str], spaces: _Spaces
) -> Callable[[str], Any]:
    """Choose a parser by the type of a default or its items, or else by the annotation."""
    values = [each for each in defaults if each is not None and each is not Parameter.empty]
    kinds = set(map(type, values)) or _annotated_types(annotated)
    if kinds == {int, float} or (kinds == {int} and "float" in annotated):
        return _number
    if len(kinds) != 1 or object in kinds:
        return _anything
    [kind] = kinds
    if issubclass(kind, BasePack):
        return _pack
    if kind is Card:
        is_of_pack = not values or space_of(values[0]) in spaces.usual
        within = spaces.changed if is_of_pack else (space_of(values[0]),)
        return partial(read_card, within) if within else _untypable
    if kind in _COLLECTIONS:
        items = values[0] if values else ()
        inner = set(map(type, items)) or _annotated_types(annotated[1:2])
        if not inner.isdisjoint(_COLLECTIONS):  # commas alone cannot show the nesting
            return _untypable
        item = _parser_like(items, annotated[1:], spaces)
        return lambda text: kind(map(item, _items(text.strip("()[] "))))
    parsers: dict[type, Callable[[str], Any]] = {bool: _boolean, int: _integer, float: _number}
    return str if kind is str else parsers.get(kind, _untypable)


def _annotated_types(words: Sequence[str]) -> set[type]:
    """Return the types that an annotation allows, with ``object`` for any that is unfamiliar."""
    kinds = [_TYPES.get(word, object) for word in words]
    return {kinds[0]} if kinds and kinds[0] in _COLLECTIONS else set(kinds)


def _items(text: str) -> list[str]:
    """Split at commas. One may follow the last item."""
    items = [item.strip() for item in _COMMA.split(text)]
    return items if items[-1] else items[:-1]


def _tidied(text: str) -> str:
    return plain(text).strip()


def _or_none(parser: Callable[[str], Any]) -> Callable[[str], Any]:
    return lambda text: None if _tidied(text).lower() == "none" else parser(text)


def _players(text: str) -> int | tuple[str, ...]:
    names = _items(text)
    if len(names) == 1 and re.fullmatch(r"[-+.\d]*\d", _tidied(names[0])):
        return _integer(names[0])
    return tuple(names)


def _pack(text: str) -> BasePack:
    return parse_pack(_tidied(text))


def _period(text: str) -> int | str:
    with suppress(ValueError):
        return period(_tidied(text).lower())
    raise LinmodseqError("it must be a whole number, or full")


def _boolean(text: str) -> bool:
    if (word := _tidied(text).lower()) not in _BOOLEANS:
        raise LinmodseqError("it must be true or false")
    return _BOOLEANS[word]


def _integer(text: str) -> int:
    return int(plain(text))


def _number(text: str) -> float:
    with suppress(ValueError):
        if isfinite(number := float(plain(text))):
            return number
    raise LinmodseqError("it must be a number, such as 0.5")


def _anything(text: str) -> Any:
    """Parse a setting whose default says nothing of its type."""
    word = _tidied(text).lower()
    if word.startswith("mod-"):
        return _pack(text)
    for parser in (_integer, _number):
        with suppress(ValueError):
            return parser(text)
    return {"true": True, "false": False, "none": None}.get(word, text)


def _untypable(text: str) -> Any:
    raise LinmodseqError("a value of its type can be given only in Python")
