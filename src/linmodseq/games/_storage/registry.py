"""The built-in games, by the name that saved files and the command line use."""

from __future__ import annotations

from typing import TypeAlias

from linmodseq.games._core.about import about
from linmodseq.games.rummy import Rummy, RummyState
from linmodseq.games.sequence_board import Companion, SequenceBoard, SequenceBoardState
from linmodseq.games.sequencer import Sequencer, SequencerState

BUILT_IN: dict[str, type] = {about(cls).name: cls for cls in (Rummy, Sequencer, SequenceBoard)}

# What a type checker is told that `load` returns.
Loaded: TypeAlias = RummyState | SequencerState | SequenceBoardState | Companion
