"""The arguments of Rules, as attributes, in changed() and in pickles."""

import copy
import inspect
import pickle
from dataclasses import fields
from typing import get_args

import pytest
from hypothesis import given
from rules_oracle import rule_sets

from linmodseq import LinmodseqError, Pack, Rules
from linmodseq._rules.referee import POLICIES, PolicyName, Referee
from linmodseq._rules.rules import keywords_of

RULES = Rules(Pack(7, 2), ambiguity="B", max_length=4)


class NamedRules(Rules):
    def __init__(self, name):
        super().__init__(Pack(5, 2), min_length=4)
        self.name = name


def test_the_signature_the_referee_and_the_attributes_agree():
    names = list(inspect.signature(Rules).parameters)
    assert names == [field.name for field in fields(Referee)] == ["pack", *keywords_of(RULES)]
    for name in names:
        with pytest.raises(AttributeError, match=name):
            setattr(RULES, name, getattr(RULES, name))
    assert tuple(POLICIES) == get_args(PolicyName)


@given(rule_sets, rule_sets)
def test_changed_sets_what_it_is_given(rules, other):
    assert rules.changed() == rules
    assert rules.changed(pack=other.pack, **keywords_of(other)) == other


def test_changed_keeps_the_rest_and_validates():
    assert RULES.changed(max_length=None) == Rules(Pack(7, 2), ambiguity="B")
    with pytest.raises(LinmodseqError, match="max_length must be at least 5"):
        RULES.changed(min_length=5)
    with pytest.raises(TypeError, match="no keyword 'wilds'; its keywords are pack, ambiguity"):
        RULES.changed(wilds=2)


@given(rule_sets)
def test_a_pickle_names_no_private_module(rules):
    for protocol in range(2, pickle.HIGHEST_PROTOCOL + 1):
        data = pickle.dumps(rules, protocol)
        assert b"linmodseq._" not in data
        assert pickle.loads(data) == rules


def test_a_subclass_keeps_its_own_attributes():
    rules = NamedRules("long")
    for twin in (pickle.loads(pickle.dumps(rules)), copy.copy(rules), copy.deepcopy(rules)):
        assert (type(twin), twin.name, twin.min_length) == (NamedRules, "long", 4)
    assert rules.changed(min_length=3) == Rules(Pack(5, 2))
