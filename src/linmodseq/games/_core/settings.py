"""A game's settings, which are the fields of a frozen dataclass.

Its ``repr``, rule sheet, saved files, command-line options and variants all follow from them.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import MISSING, field, fields, is_dataclass, replace
from inspect import Parameter, signature
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from linmodseq._rules.rules import Rules, keywords_of

Given = TypeVar("Given")
Kept = TypeVar("Kept")

_KEY = "linmodseq"


class Converted(Generic[Given, Kept]):
    """The annotation of a setting whose attribute has a narrower type than its argument."""

    if TYPE_CHECKING:

        def __get__(self, game: object, owner: type | None = None, /) -> Kept: ...
        def __set__(self, game: object, value: Given, /) -> None: ...


class Setting(NamedTuple):
    """What a field may say of itself. A designer's fields need none of it.

    Attributes:
        help: gives the setting a flag of its own on the command line.
        read: validates the argument, and returns the attribute.
        parse: turns the command line's text into the argument, if its type does not say how.
        argument: from a game to the argument in plain values, if the attribute is something else.
        worded: from that argument to the rule sheet's lines, each a label and a value.
        usual: the command line's default, where Python has none.
        is_minor: whether the ``repr`` and the rule sheet leave it out when it has its default.
    """

    help: str = ""
    read: Callable[[Any], object] | None = None
    parse: Callable[[str], object] | None = None
    argument: Callable[[Any], object] | None = None
    worded: Callable[[Any], Iterable[tuple[str, object]]] | None = None
    usual: object = Parameter.empty
    is_minor: bool = False


def setting(default: object = MISSING, help: str = "", **more: Any) -> Any:
    """Declare a field, with the other attributes of `Setting` as keywords."""
    return field(default=default, metadata={_KEY: Setting(help, **more)})


def settings_of(game: object) -> dict[str, Setting]:
    """Return the settings of a game, or of its class."""
    declared = fields(game) if is_dataclass(game) else ()
    return {each.name: each.metadata.get(_KEY, Setting()) for each in declared if each.init}


def arguments_of(game: object) -> dict[str, Any]:
    """Return the keywords that would make a game again."""
    return {
        name: each.argument(game) if each.argument else getattr(game, name)
        for name, each in settings_of(game).items()
    }


def notable_arguments(game: Any) -> dict[str, Any]:
    """As `arguments_of`, without the minor settings that have their defaults."""
    arguments = arguments_of(game)
    for name, each in settings_of(game).items():
        default = game.__dataclass_fields__[name].default
        is_usual = each.is_minor and each.read and getattr(game, name) == each.read(default)
        if is_usual or (each.is_minor and arguments[name] == default):
            del arguments[name]
    return arguments


def has_own_init(cls: type) -> bool:
    """Tell whether a dataclass's subclass takes other arguments than its fields."""
    owner = next(each for each in cls.__mro__ if "__init__" in vars(each))
    return is_dataclass(cls) and "__dataclass_fields__" not in vars(owner)


def defaults_of(source: Any) -> dict[str, Any]:
    """Return an instance's settings or a class's defaults, with `Parameter.empty` for none."""
    if not isinstance(source, type):
        return {} if has_own_init(type(source)) else arguments_of(source)
    defaults = {
        each.name: each.default
        for each in signature(source).parameters.values()
        if each.kind in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY)
    }
    for each in fields(source) if is_dataclass(source) and not has_own_init(source) else ():
        if each.init and each.default is MISSING:
            usual = each.metadata.get(_KEY, Setting()).usual
            defaults[each.name] = (
                usual if each.default_factory is MISSING else each.default_factory()
            )
    return defaults


def keywords_within(name: str, value: object) -> list[str]:
    """Name the parts of a setting that is a `Rules`, as ``rules.min_length``."""
    keywords = ["pack", *keywords_of(value)] if isinstance(value, Rules) else []
    return [f"{name}.{keyword}" for keyword in keywords]


def variant_of(source: Any, changes: Mapping[str, Any]) -> Any:
    """Make a game from its class or another instance. A keyword of its rules is a setting too."""
    defaults, own, within = defaults_of(source), {}, dict[str, dict[str, Any]]()
    values = defaults | dict(changes)
    parts = {part for name, value in values.items() for part in keywords_within(name, value)}
    for name, value in changes.items():
        part = name if name in defaults or name in parts else f"rules.{name}"
        if part in parts:
            outer, _, keyword = part.partition(".")
            within.setdefault(outer, {})[keyword] = value
        else:
            own[name] = value
    # Together, as one keyword may limit another.
    own |= {name: values[name].changed(**keywords) for name, keywords in within.items()}
    if not isinstance(source, type):
        return replace(source, **own)
    return source(
        **{name: each for name, each in defaults.items() if each is not Parameter.empty} | own
    )
