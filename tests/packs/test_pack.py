from collections import Counter

import numpy as np
import oracle
import pytest
from helpers import moduli
from hypothesis import given
from hypothesis import strategies as st

import linmodseq
from linmodseq import CombinedPack, LinmodseqError, NotationError, Pack, TooLargeError


@st.composite
def packs(draw):
    of = draw(moduli())
    notation = draw(st.sampled_from([None, "decimal"]))
    faces = list(Pack.mixed(*of, wilds="gamut").wilds)
    wilds = draw(st.just("gamut") | st.lists(st.sampled_from(faces), max_size=4))
    return Pack.mixed(*of, copies=draw(st.integers(1, 3)), wilds=wilds, notation=notation)


@given(packs())
def test_a_pack_lists_its_cards_in_order_and_its_name_reads_back(pack):
    cards = list(pack)
    natural = [card for card in cards if not card.wildness]
    assert len(cards) == len(pack) == pack.size
    assert cards == sorted(natural) + sorted(Counter(pack.wilds).elements())
    assert [card.digits for card in natural] == sorted(oracle.cards(pack.moduli) * pack.copies)
    assert all(pack.card_from_id(card.id) == card for card in natural)
    assert all(card in pack for card in cards)
    assert Pack.parse(str(pack)) == eval(repr(pack)) == pack
    assert list(map(str, Pack.parse(str(pack).upper()))) == list(map(str, cards))


@given(moduli())
def test_the_gamut_is_every_face_with_an_x(of):
    pack = Pack.mixed(*of, wilds="gamut")
    faces = [
        tuple(None if digit == m else digit for digit, m in zip(face, of, strict=True))
        for face in oracle.cards([m + 1 for m in of])
    ]
    assert [card.digits for card in pack.wilds] == [face for face in faces if None in face]
    assert Pack.mixed(*of, wilds=list(pack.wilds)[::-1]) == pack


@pytest.mark.parametrize(
    ("pack", "name"),
    [
        (Pack.mixed(7, 7), "mod-7-mult-2"),
        (Pack.mixed(5, 7, copies=2, notation="decimal"), "mod-5x7-copies-2-decimal"),
        (Pack(63, 1, notation="decimal"), "mod-63-mult-1"),
        (Pack(7, 2, wilds={"XX": 4, "0x": 1, "1X": 0}), "mod-7-mult-2-wilds-0X,XX*4"),
        (Pack(7, 2, wilds={"XX", "0X"}), "mod-7-mult-2-wilds-0X,XX"),
        (Pack(7, 2, wilds="xx * 2, xx"), "mod-7-mult-2-wilds-XX*3"),
        (Pack(7, 2, wilds=[]), "mod-7-mult-2"),
        (Pack.mixed(5, 40, wilds=["4.X"]), "mod-5x40-wilds-4.XX"),
        (Pack(7, 64, wilds="gamut"), "mod-7-mult-64-wilds-gamut"),
        (
            Pack(10, 2, copies=2, wilds={"XX": 3}).reinterpreted(),
            "mod-100-mult-1-copies-2-wilds-XX*3",
        ),
        (Pack(10, 2).reinterpreted(20), "mod-20-mult-1-decimal"),
    ],
    ids=str,
)
def test_names(pack, name):
    assert str(pack) == name
    assert Pack.parse(name) == pack


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        (" MOD–7–Mult–2\n", "mod-7-mult-2"),
        ("mod 7 mult 2 wilds 0x, xx * 4", "mod-7-mult-2-wilds-0X,XX*4"),
        ("mod7mult2", "mod-7-mult-2"),
        ("mod 5 × 7", "mod-5x7"),
    ],
)
def test_names_as_people_type_them(typed, clean):
    assert str(Pack.parse(typed)) == clean


def test_membership_is_of_the_supply():
    pack = Pack(7, 2, wilds=["0X"])
    assert [card in pack for card in ("26", "0X", "XX", Pack(8, 2).card("26"), 26)] == [
        *[True] * 2,
        *[False] * 3,
    ]
    assert pack.wilds["0X"] == 1


def test_a_combined_pack():
    parts = (Pack(4, 2, wilds=["XX"]), Pack(5, 1, copies=2))
    pack = CombinedPack(*parts)
    assert list(pack) == [*parts[0], *parts[1]]
    assert pack.count_sequences() == parts[0].count_sequences() + parts[1].count_sequences()
    assert (pack.card("4"), pack.run("00-XX")) == (parts[1].card("4"), parts[0].run("00-XX"))
    assert CombinedPack.parse(str(pack)) == eval(repr(pack)) == pack
    assert "X" not in pack


@pytest.mark.parametrize(
    ("code", "error", "message"),
    [
        ("Pack(1, 2)", LinmodseqError, "modulus must be at least 2, not 1"),
        ("Pack(7.5, 2)", TypeError, r"modulus must be an integer, not 7.5 \(float\)"),
        ("Pack('7', 2)", TypeError, "modulus must be an integer"),
        ("Pack(7, True)", TypeError, "multiplicity must be an integer"),
        ("Pack(7, 0)", LinmodseqError, "multiplicity must be at least 1"),
        ("Pack(7, 65)", TooLargeError, "multiplicity must be at most 64"),
        ("Pack(2**31, 1)", TooLargeError, "at most 2,147,483,647"),
        ("Pack(10**5000, 1)", TooLargeError, r"about 10\^5000"),
        ("Pack.mixed()", LinmodseqError, "number of moduli must be at least 1"),
        ("Pack(7, 2, copies=0)", LinmodseqError, "copies must be at least 1"),
        ("Pack(7, 2, wilds=['26'])", LinmodseqError, "26 is in wilds but has no X"),
        ("Pack(7, 2, wilds='all')", NotationError, "wilds must be 'gamut' or wild cards"),
        ("Pack(7, 2, wilds='XX*')", NotationError, "needs a number"),
        ("Pack(7, 2, wilds={'XX': -1})", LinmodseqError, "number of XX must be at least 0"),
        ("Pack(7, 2, wilds=2)", TypeError, "wilds must be .*'XX': 2"),
        ("Run('60-32')", TypeError, r"pack.run\('60-32'\)"),
        ("Run([Pack(7, 2).card('60')])", TypeError, "made by its pack"),
        ("np.arange(7) in Pack(7, 2).sequences()", TypeError, "card_from_id"),
        ("batch.canonicalize(Pack(7, 5), Pack(7, 5).sequences())", TypeError, r"arrays\(\)"),
        ("Pack(7, 2, notation='hex')", LinmodseqError, "notation must be"),
        ("Pack(34, 2, notation='character')", LinmodseqError, "stop at modulus 33"),
        ("Pack(7, 2).card_from_id(49)", LinmodseqError, "id 49 is out of range"),
        ("Pack(7, 2).card_from_id(-1)", LinmodseqError, "id -1 is out of range"),
        ("Pack(7, 2).run_from('6X', (1, 1), 2)", LinmodseqError, "start from a natural card"),
        ("Pack(7, 2).run_from('60', 1, 2)", LinmodseqError, "1 step, but .* 2 positions"),
        ("Pack(7, 2).run_from('60', (1, 1), 0)", LinmodseqError, "length must be at least 1"),
        ("Pack(7, 2).run('60-32').continued(-1)", LinmodseqError, "before must be at least 0"),
        ("Pack(7, 2).reinterpreted()", LinmodseqError, "every modulus 10"),
        ("Pack(10, 2).reinterpreted(101)", LinmodseqError, "100 different numbers"),
        ("Pack(7, 2).sequences(periods=(7,))", LinmodseqError, "one period for each"),
        ("Pack(7, 2).sequences(period=0)", LinmodseqError, "period must be at least 1"),
        ("Pack(7, 2).sequences(min_period='long')", LinmodseqError, "an integer or 'full'"),
        ("Pack(7, 2).sequences()[168]", IndexError, "168 is out of range for 168 sequences"),
        ("Pack(7, 2).sequences()[1.0]", TypeError, "index must be an integer"),
        ("Pack(7, 2).sequences().sample(169)", LinmodseqError, "169 different sequences from 168"),
        ("Pack(7, 2).sequences().sample(1, seed='a')", TypeError, "seed must be"),
        ("Pack(7, 2).sequences().chunks(0)", LinmodseqError, "max_cards must be at least 1"),
        ("Pack(6, 2).period_table()[4, 1]", KeyError, "4, 1"),
        ("Pack.parse('mod-7')", NotationError, "not a pack's name"),
        ("Pack.parse('mod-7-mult-2-wilds-XX-copies-2')", NotationError, "in that order"),
        ("Pack.parse('mod-7-mult-99999999999')", TooLargeError, "at most 64"),
        ("Pack.parse('mod-4-mult-2+mod-4-mult-1')", NotationError, "CombinedPack.parse"),
        ("Pack.parse(7)", TypeError, "name must be text"),
        ("CombinedPack(Pack(4, 2))", LinmodseqError, "at least 2 parts"),
        ("CombinedPack(Pack(4, 2), Pack(5, 2))", LinmodseqError, "same multiplicity"),
        ("CombinedPack(Pack(4, 2), Pack(63, 1))", LinmodseqError, "decimal"),
        ("CombinedPack(Pack(4, 2), 'mod-4-mult-1')", TypeError, "must be a Pack"),
    ],
)
def test_mistakes_name_their_cause(code, error, message):
    with pytest.raises(error, match=message):
        eval(code, {**vars(linmodseq), "np": np})


def test_a_list_of_moduli_is_shown_the_way_to_mixed():
    for make in (lambda: Pack([5, 7], 2), lambda: Pack.mixed((5, 7))):
        with pytest.raises(TypeError, match=r"Pack\.mixed\(5, 7\)"):
            make()
