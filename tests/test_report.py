"""Every number and example of Dave Barber's report, by section, and the OEIS's counts."""

from collections import Counter

import pytest

from linmodseq import AmbiguousRunError, CombinedPack, NotationError, Pack


def texts(values):
    return [str(value) for value in values]


def test_section_2a_the_mod_7_mult_2_pack():
    pack = Pack(7, 2)
    assert str(pack) == "mod-7-mult-2"
    assert pack.size == len(set(pack)) == 49
    assert {digit for card in pack for digit in card.digits} == set(range(7))
    assert all(card in pack for card in ("35", "26", "62", "50"))
    assert pack.card("26") != pack.card("62")


@pytest.mark.parametrize(
    ("text", "step"),
    [
        ("… 5-6-0-1-2-3-4-5-6-0-1-2 …", 1),
        ("… 3-5-0-2-4-6-1-3-5-0-2-4 …", 2),
        ("… 1-4-0-3-6-2-5-1-4-0-3-6 …", 3),
        ("… 2-2-2-2-2-2-2-2-2-2-2-2 …", 0),
    ],
)
def test_section_2b_increments(text, step):
    assert Pack(7, 1).run(text).increment() == (step,)


@pytest.mark.parametrize(("step", "opposite"), [(4, 3), (5, 2), (6, 1)])
def test_section_2b_opposite_increments_make_one_sequence(step, opposite):
    one, other = (Pack(7, 1).run_from("0", each, 7) for each in (step, opposite))
    assert one[::-1].increment() == (opposite,)
    assert one.sequence() == other.sequence()


def test_section_2c_two_cards_extend_either_way():
    pack = Pack(7, 2)
    run = pack.run("60-32")
    assert str(run.continued(before=1, after=1)) == "25-60-32-04"
    lap = run.continued(before=2, after=3)
    assert str(lap) == "53-25-60-32-04-46-11"
    for position, text in enumerate(["5-2-6-3-0-4-1", "3-5-0-2-4-6-1"]):
        alone = Pack(7, 1).run([[card.digits[position]] for card in lap])
        assert str(alone) == text
        assert alone.is_valid
    assert all(pack.run([a, b]).period() == 7 for a in pack for b in pack if a != b)
    assert (pack.count_runs(7), pack.count_runs(8)) == (168, 0)


def test_section_2d_168_sequences():
    assert Pack(7, 2).count_sequences() == len(set(Pack(7, 2).sequences())) == 168


def test_section_3_lexicographic_order_and_the_canonical_form():
    pack = Pack(7, 2)
    assert pack.card("26") < pack.card("62")
    assert pack.card("14") < pack.card("15")
    assert pack.card("32") < pack.card("46")
    assert str(pack.run("53-25-60-32-04-46-11").canonical()) == "04-32-60-25-53-11-46"


@pytest.mark.parametrize(
    ("modulus", "multiplicity", "cards", "sequences"),
    [(5, 2, 25, 60), (11, 2, 121, 660), (5, 3, 125, 1550), (3, 4, 81, 1080)],
)
def test_section_4_other_prime_packs(modulus, multiplicity, cards, sequences):
    pack = Pack(modulus, multiplicity)
    assert (pack.size, pack.count_sequences()) == (cards, sequences)
    assert Counter(map(len, pack.sequences())) == {modulus: sequences}


def test_section_4_a_double_pack_allows_ten_cards():
    pack = Pack(5, 2, copies=2)
    run = pack.run("01-20-44-13-32-01-20-44-13-32")
    assert (pack.size, len(run), run.period()) == (50, 10, 5)
    assert Counter(run) <= Counter(pack)
    assert (pack.count_runs(10), Pack(5, 2).count_runs(10)) == (60, 0)


def test_section_4_letters():
    assert [card.digits for card in Pack(11, 2).run("2A A6")] == [(2, 10), (10, 6)]
    assert Pack(13, 2).card("BC").digits == (11, 12)


@pytest.mark.parametrize(
    ("text", "step", "period"),
    [
        ("… 4-5-0-1-2-3-4-5-0-1-2 …", 1, 6),
        ("… 4-0-2-4-0-2-4-0-2 …", 2, 3),
        ("… 5-1-3-5-1-3-5-1-3 …", 2, 3),
        ("… 3-0-3-0-3-0-3 …", 3, 2),
        ("… 4-1-4-1-4-1-4 …", 3, 2),
        ("… 5-2-5-2-5-2-5 …", 3, 2),
        ("… 4-4-4-4-4-4-4 …", 0, 1),
    ],
)
def test_section_5a_periods_of_a_composite_modulus(text, step, period):
    run = Pack(6, 1).run(text)
    assert (run.increment(), run.period(), len(set(run))) == ((step,), period, period)


def test_section_5a_only_a_prime_modulus_has_one_length():
    assert Pack(6, 2).size == 36
    assert [m for m in range(2, 13) if len(Pack(m, 2).count_by_period()) == 1] == [2, 3, 5, 7, 11]


def test_section_5b_174_sequences():
    assert Pack(6, 2).count_sequences() == len(set(Pack(6, 2).sequences())) == 174
    assert list(Pack(6, 2).count_by_period()) == [2, 3, 6]


@pytest.mark.parametrize(
    ("cell", "example", "count"),
    [
        ((1, 1), None, 0),
        ((1, 2), "11-14", 18),
        ((1, 3), "21-23-25", 12),
        ((1, 6), "50-51-52-53-54-55", 6),
        ((2, 1), "15-45", 18),
        ((2, 2), "01-34", 18),
        ((2, 3), "10-42-14-40-12-44", 6),
        ((2, 6), "11-40-15-44-13-42", 6),
        ((3, 1), "13-33-53", 12),
        ((3, 2), "01-24-41-04-21-44", 6),
        ((3, 3), "13-31-55", 24),
        ((3, 6), "00-21-42-03-24-45", 12),
        ((6, 1), "02-12-22-32-42-52", 6),
        ((6, 2), "04-11-24-31-44-51", 6),
        ((6, 3), "03-15-21-33-45-51", 12),
        ((6, 6), "02-13-24-35-40-51", 12),
    ],
)
def test_section_5b_the_table(cell, example, count):
    pack = Pack(6, 2)
    listed = texts(pack.sequences(periods=cell))
    assert pack.period_table()[cell] == len(listed) == count
    if example:
        assert example in listed
        assert pack.run(example).periods() == cell


def test_section_5b_a_triple_pack_allows_a_constant_run():
    assert Pack(6, 2, copies=3).run("43-43-43").periods() == (1, 1)
    assert Pack(6, 2, copies=3).count_runs(3) - Pack(6, 2, copies=2).count_runs(3) == 36


def test_section_6a_wildness():
    assert [card.wildness for card in Pack(7, 2).run("X6 5X XX")] == [1, 1, 2]
    assert [card.wildness for card in Pack(7, 3).run("XXX X2X 32X 326")] == [3, 2, 1, 0]


def test_section_6a_the_gamut():
    pack = Pack(7, 2, wilds="gamut")
    wild = [card for card in pack if card.wildness]
    assert " ".join(texts(wild)) == "0X 1X 2X 3X 4X 5X 6X X0 X1 X2 X3 X4 X5 X6 XX"
    assert (pack.size, len(wild), round(100 * len(wild) / pack.size)) == (64, 15, 23)
    assert sum(card.wildness == 1 for card in wild) == 14


def test_section_6b_an_ambiguous_run():
    run = Pack(8, 2).run("00-X3-26")
    assert texts(run.interpretations()) == ["00-13-26", "00-53-26"]
    with pytest.raises(AmbiguousRunError):
        run.resolve()


def test_section_6b_adjacent_natural_cards_settle_a_run():
    assert str(Pack(8, 2).run("XX-XX-XX-34-51-XX-XX-XX").resolve()) == "55-72-17-34-51-76-13-30"


def test_section_6b_a_run_longer_than_the_modulus():
    resolved = Pack(8, 2).run("03-14-XX-36-XX-50-XX-72-XX").resolve()
    assert len(resolved) == 9
    assert resolved[-1] == resolved[0]


def test_section_7_mixed_moduli():
    pack = Pack.mixed(5, 7)
    assert (pack.size, pack.run("00-11").periods(), pack.run("00-11").period()) == (35, (5, 7), 35)


def test_section_7_combined_multiplicities():
    pack = CombinedPack(Pack(4, 3), Pack(4, 2), Pack(4, 1))
    assert [part.size for part in pack.parts] == [64, 16, 4]
    assert pack.size == len(set(pack)) == 84
    with pytest.raises(NotationError, match="one multiplicity"):
        pack.run("000-11-2")


def positions(text):
    """Read each figure of two-figure cards as a mod-10 run of its own."""
    return [Pack(10, 1).run([card[figure] for card in text.split("-")]) for figure in (0, 1)]


def test_section_7_mod_100():
    pack, text = Pack(10, 2).reinterpreted(), "17-60-03-46-89-32-75-18-61"
    assert pack == Pack(100, 1)
    assert pack.run(text).increment() == (43,)
    tens, units = positions(text)
    assert units.increment() == (3,)
    assert not tens.is_valid
    assert {tens[i : i + 2].increment() for i in range(8)} == {(4,), (5,)}


def test_section_7_mod_63():
    pack, text = Pack(10, 2).reinterpreted(63), "18-32-46-60-11-25-39-53-04"
    assert texts(pack) == [f"{number:02}" for number in range(63)]
    assert pack.run(text).increment() == (14,)
    assert str(pack.run_from("18", 14, 9)) == text
    assert not any(run.is_valid for run in positions(text))


@pytest.mark.parametrize("partly_wild", ["X3", "7X"])
def test_section_7_a_number_is_wild_as_a_whole(partly_wild):
    pack = Pack(10, 2, wilds="gamut").reinterpreted()
    assert texts(pack.wilds) == ["XX"]
    with pytest.raises(NotationError, match="wild as a whole"):
        pack.card(partly_wild)


def test_oeis_a016142_sequences_of_mod_3():
    published = [1, 12, 117, 1080, 9801, 88452, 796797, 7173360]
    assert [Pack(3, k).count_sequences() for k in range(1, 9)] == published
    assert [len(Pack(3, k).sequences().arrays()[3]) for k in range(1, 9)] == published


def test_oeis_a001766_full_sequences_of_mult_2():
    published = [6, 12, 24, 60, 72, 168, 192, 324, 360, 660, 576, 1092, 1008, 1440, 1536, 2448]
    published += [1944, 3420, 2880]
    assert [Pack(n, 2).count_by_period()[n] for n in range(2, 21)] == published
    assert [len(Pack(n, 2).sequences().arrays()[n]) for n in range(2, 21)] == published
