"""What a saved game holds: the settings, the deal and the moves, to be played again."""

from __future__ import annotations

import json
from typing import Any, TypeAlias

from linmodseq._support.arguments import wrong_type
from linmodseq._support.errors import LinmodseqError
from linmodseq._support.typed_text import name_key
from linmodseq._support.wording import function_name, quoted, shortened
from linmodseq.games._card_game.game import CardGame
from linmodseq.games._card_game.saving import CARD_GAME, CardGameKind
from linmodseq.games._core.built_in import BuiltInGame
from linmodseq.games._core.kind import GameKind, has_kind, kind_of
from linmodseq.games._core.seats import made_distinct
from linmodseq.games._core.settings import Document, Functions
from linmodseq.games._storage.registry import KINDS

AnyGame: TypeAlias = BuiltInGame[Any, Any] | CardGame

# A reader of version 1 would ignore these keys, so a file with any of them is of version 2.
_KEYS_OF_VERSION_2 = {"class", "companion", "layout"}


def can_be_saved(state: object) -> bool:
    game = getattr(state, "game", None)
    return has_kind(game) and kind_of(game).is_state(state)


def to_document(state: Any) -> Document:
    if not can_be_saved(state):
        raise wrong_type("state", "a state of a built-in game or a CardGame, or a companion", state)
    game = state.game
    kind = kind_of(game)
    settings = kind.to_json(game)
    document = {
        "game": kind.name,
        **({} if type(game) is kind.game_class else {"class": type(game).__name__}),
        "settings": settings,
        "functions": _function_names(kind.functions(game)),
        **kind.record(state),
    }
    version = 1 if _KEYS_OF_VERSION_2.isdisjoint([*document, *settings]) else 2
    return {"version": 3 if "chance" in document else version, **document}


def _function_names(functions: Functions) -> dict[str, list[str]]:
    names = {}
    for keyword, given in functions.items():
        listed = given if isinstance(given, tuple) else [given]
        names[keyword] = [function_name(function) for function in listed]
    return names


def from_document(
    document: Document, given: type[AnyGame] | AnyGame | None, functions: Functions
) -> Any:
    try:
        if document["game"] == CARD_GAME:
            game = _make_card_game(document, given, functions)
        else:
            game = _make_game(_saved_kind(document), document, given, functions)
        kind = kind_of(game)
        state = kind.first_state(game, document)
        moves, places = document["moves"], dict(enumerate(document.get("places", ()), 1))
        if not (isinstance(moves, list) and all(isinstance(move, str) for move in moves)):
            raise wrong_type("moves", "a list of texts", moves)
    except (KeyError, TypeError, AttributeError, RecursionError) as error:
        raise LinmodseqError(f"a part is missing or of the wrong kind ({error})") from None
    for number, move in enumerate(moves, 1):
        try:
            state = kind.replay(state, move, places.get(number))
        except LinmodseqError as error:
            raise type(error)(f"move {number}, {quoted(move)}, is refused: {error}") from None
    kind.check_replay(state, document)
    return state


def _saved_kind(document: Document) -> GameKind:
    if document["game"] not in KINDS:
        raise LinmodseqError(f"it is of a game that this version lacks, {quoted(document['game'])}")
    return KINDS[document["game"]]


def _make_game(
    kind: GameKind, document: Document, given: type[AnyGame] | AnyGame | None, functions: Functions
) -> Any:
    base = kind.game_class
    given = base if given is None else given
    cls = given if isinstance(given, type) else type(given)
    # A file of version 1 does not say whether a subclass saved it, so any subclass may load it.
    saved_by = document.get("class")
    if saved_by and (cls is base or cls.__name__ != saved_by):
        saved_by = shortened(str(saved_by))
        raise LinmodseqError(
            f"it is a game of {saved_by}, a subclass of {base.__name__}, and classes are not "
            f"stored; give it in Python, as load(path, game={saved_by})"
        )
    if not issubclass(cls, base):
        raise LinmodseqError(f"it is a game of {base.__name__}, not of {cls.__name__}")
    settings = _with_distinct_names(document["settings"])
    if given is not cls:
        if functions:
            raise LinmodseqError(f"game= brings its own functions; leave out {min(functions)}=")
        _check_functions(document["functions"], kind.functions(given))
        saved = kind.from_json(base, settings, kind.functions(given))
        _check_settings(kind.to_json(saved), kind.to_json(given))
        return given
    if cls.__init__ is not base.__init__:
        raise LinmodseqError(
            f"{cls.__name__} has its own __init__, whose arguments are not stored; give an "
            f"instance, as load(path, game={cls.__name__}(...))"
        )
    _check_functions(document["functions"], functions)
    return kind.from_json(cls, settings, functions)


def _make_card_game(
    document: Document, given: type[AnyGame] | AnyGame | None, functions: Functions
) -> Any:
    name, saved = document["class"], document["settings"]
    cls = given if isinstance(given, type) else type(given)
    if not issubclass(cls, CardGame) or cls.__name__ != name:
        raise LinmodseqError(
            f"it is a game of {quoted(name)}, and classes are not stored; give that class in "
            "Python, as load(path, game=...), or name its file on the command line"
        )
    if functions:
        raise LinmodseqError(f"give {min(functions)} in an instance of {name}, as game=")
    kind = CardGameKind(cls)
    if given is cls:
        return kind.from_json(cls, saved, {})
    kind.check_settings(given, saved, document["version"])
    return given


def _with_distinct_names(settings: Document) -> Document:
    """Number the players whose names 0.1.0 told apart, but which now match."""
    text, names = json.dumps(settings), settings["players"]
    for name, numbered in zip(names, made_distinct(names), strict=True):
        text = text.replace(json.dumps(name), json.dumps(numbered))
    distinct: Document = json.loads(text)
    return distinct


def _check_settings(stored: Document, settings: Document) -> None:
    def comparable(value: object) -> str:
        return name_key(json.dumps(value, ensure_ascii=False))

    for key in stored | settings:
        if comparable(stored.get(key)) != comparable(settings.get(key)):
            raise LinmodseqError(
                f"it was saved with {key}={quoted(stored.get(key))}, but game= has "
                f"{quoted(settings.get(key))}"
            )


def _check_functions(needed: dict[str, list[str]], given: Functions) -> None:
    for keyword, names in needed.items():
        if not given.get(keyword):
            raise LinmodseqError(
                f"the game used {keyword}= ({', '.join(names)}), and functions are not stored; "
                f"give them again, as load(path, {keyword}=...)"
            )
    if extra := given.keys() - needed.keys():
        raise LinmodseqError(f"the game was played without {min(extra)}=, so leave it out")
