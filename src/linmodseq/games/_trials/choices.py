"""The values that each setting may take, and which variant to try next."""

from __future__ import annotations

from collections.abc import Container, Iterable, Mapping
from itertools import product
from math import prod
from numbers import Real
from typing import Any, TypeAlias

import numpy as np
from numpy.random import Generator

from linmodseq._support.arguments import in_order, wrong_type
from linmodseq._support.errors import LinmodseqError, TooLargeError
from linmodseq._support.extras import needs_extra
from linmodseq._support.wording import counted, quoted

# A variant, as each setting's place in its list of values.
Places: TypeAlias = tuple[int, ...]

_MOST_VALUES = 10_000


class Choices:
    """A user's settings, each with its values."""

    def __init__(self, space: Mapping[str, Iterable[Any]]) -> None:
        if not isinstance(space, Mapping):
            raise wrong_type("space", "a dict from settings' names to their values", space)
        if not space:
            raise LinmodseqError("space is empty; give a setting, as in {'hand_size': [5, 7]}")
        self.values = {name: _read_values(name, values) for name, values in space.items()}
        self.counts = [len(values) for values in self.values.values()]
        self.size = prod(self.counts)

    def all(self) -> Iterable[Places]:
        return product(*map(range, self.counts))

    def settings(self, places: Places) -> dict[str, Any]:
        pairs = zip(self.values.items(), places, strict=True)
        return {name: values[place] for (name, values), place in pairs}


def _read_values(name: str, given: Iterable[Any]) -> tuple[Any, ...]:
    if not isinstance(name, str):
        raise wrong_type("a setting's name", "text", name)
    what = f"the values of {quoted(name)}"
    if hasattr(given, "sequences"):  # a pack would pass for a list of its cards
        raise wrong_type(what, "a list of packs", given)
    values = in_order(what, given, "a list or a range", _MOST_VALUES)
    if not values:
        raise LinmodseqError(f"the setting {quoted(name)} has no values to try")
    if len(values) > _MOST_VALUES:
        raise TooLargeError(f"{quoted(name)} has over {_MOST_VALUES:,} values; take wider steps")
    # NumPy's numbers would not print plainly, or go into JSON.
    values = tuple(each.item() if isinstance(each, np.generic) else each for each in values)
    # A repeated number, as from ranges that overlap, would race against itself.
    return tuple(sorted(set(values))) if _are_numbers(values) else values


def _are_numbers(values: Iterable[object]) -> bool:
    return all(isinstance(value, Real) for value in values)


class Proposer:
    """Proposes variants like those that have scored least so far, by Optuna's TPE."""

    def __init__(self, choices: Choices, rng: Generator, at_random: int) -> None:
        purpose = (
            f"tuning {counted(choices.size, 'variant')} on a budget too small to race them all"
        )
        with needs_extra("tune", purpose):
            import optuna

        self._optuna, self._counts, self._rng = optuna, choices.counts, rng
        kinds = optuna.distributions
        self._distributions: dict[str, optuna.distributions.BaseDistribution] = {
            name: kinds.IntDistribution(0, len(values) - 1)
            if _are_numbers(values)
            else kinds.CategoricalDistribution(range(len(values)))
            for name, values in choices.values.items()
        }
        sampler = optuna.samplers.TPESampler(
            n_startup_trials=at_random,
            seed=int(rng.integers(2**32)),
            # Optuna 5 turns these two on by default, and 4.0 warns that they are experimental.
            multivariate=False,
            constant_liar=False,
        )
        verbosity = optuna.logging.get_verbosity()
        optuna.logging.set_verbosity(optuna.logging.WARNING)  # it announces each new study
        try:
            self._study = optuna.create_study(sampler=sampler)
        finally:
            optuna.logging.set_verbosity(verbosity)

    def propose(self, tried: Container[Places]) -> Places:
        """Give a variant that has not been tried; there must be one."""
        trial = self._study.ask(self._distributions)
        places = [trial.params[name] for name in self._distributions]
        # TPE often repeats itself, so its trial is dropped, and `learn` adds what was really tried.
        self._study.tell(trial, state=self._optuna.trial.TrialState.FAIL)
        while tuple(places) in tried:
            setting = self._rng.integers(len(places))
            places[setting] = int(self._rng.integers(self._counts[setting]))
        return tuple(places)

    def learn(self, places: Places, score: float) -> None:
        params = dict(zip(self._distributions, places, strict=True))
        self._study.add_trial(
            self._optuna.create_trial(params=params, distributions=self._distributions, value=score)
        )
