"""The listings that are known by the call that made them."""

from __future__ import annotations

import operator
from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate
from typing import Any, Self

from linmodseq._cards.gallery import preview_html
from linmodseq._listings.chain import Block, Chain, Item, as_slice
from linmodseq._support.errors import TooLargeError


@dataclass(frozen=True)
class Call:
    """A call of a pack's method, which is a listing's identity, ``repr`` and pickle."""

    pack: object
    method: str
    keywords: tuple[tuple[str, object], ...]
    blocks: Sequence[Any] = field(default=(), compare=False)

    @classmethod
    def of(cls, pack: object, method: str, **keywords: object) -> Call:
        return cls(pack, method, tuple(each for each in keywords.items() if each[1] is not None))

    @cached_property
    def offsets(self) -> list[int]:
        return [0, *accumulate(block.size for block in self.blocks)]

    @property
    def size(self) -> int:
        return self.offsets[-1]


class CalledChain(Chain[Item, Block]):
    _whole: Call

    def __init__(
        self, call: Call, blocks: Sequence[Block] = (), ranks: range | None = None, /
    ) -> None:
        if not isinstance(call, Call):
            raise TypeError(f"a {type(self).__name__} is made by its pack, as pack.card_sets()")
        self._whole = call if call.blocks is blocks else replace(call, blocks=blocks)
        self._ranks = range(self._whole.size) if ranks is None else ranks

    @abstractmethod
    def _find(self, cards: Any) -> tuple[int, int] | None:
        """Return the index of the block that has these cards, and their rank within it."""

    @property
    def _noun(self) -> str:
        return self._whole.method.removesuffix("s").replace("_", " ")

    def _source(self) -> str:
        arguments = ", ".join(f"{key}={value!r}" for key, value in self._whole.keywords)
        return f"{self._whole.pack!r}.{self._whole.method}({arguments})"

    def _sliced(self, ranks: range) -> Self:
        return type(self)(self._whole, self._whole.blocks, ranks)

    def _rank(self, cards: object) -> int | None:
        found = self._find(cards)
        return None if found is None else self._whole.offsets[found[0]] + found[1]

    def __reduce__(self) -> tuple[Callable[..., object], tuple[object, ...]]:
        call, every_rank = self._whole, range(self._whole.size)
        if self._ranks == every_rank:
            return operator.methodcaller(call.method, **dict(call.keywords)), (call.pack,)
        return operator.getitem, (self._sliced(every_rank), as_slice(self._ranks))

    def _repr_html_(self) -> str:
        return preview_html(self._first_items(), self.size, self._noun)

    def _first_items(self) -> Iterator[Item]:
        try:
            yield from self
        except TooLargeError:  # a lap that is too long to make still leaves the size to show
            return
