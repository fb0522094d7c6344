"""Splitting a rule into words, and rewriting synonyms and phrases as the parser knows them."""

from __future__ import annotations

import re
import unicodedata

_DIGIT_WORD = "(?:digit|place|position|column|spot)"
_NAMED_DIGIT = "(?:first|second|third|middle|last|tens|hundreds|thousands) digit"
_PHRASE_START = "(?:^|(?<=is )|(?<=not )|(?<=and )|(?<=or ))"
_LIST = r"\d+(?: (?:,|or|, or) \d+)*"
_CONTAINS = "(?:contain(?:s|ing)?|includ(?:es?|ing))"
_PLURALS = {
    word: value
    for value, word in enumerate(
        ["zeros", "ones", "twos", "threes", "fours", "fives", "sixes", "sevens", "eights", "nines"]
    )
} | {"zeroes": 0}
_DECADES = {
    f"{stem}ties": 10 * value
    for value, stem in enumerate(["twen", "thir", "for", "fif", "six", "seven", "eigh", "nine"], 2)
}

# Pairs of a pattern and its replacement, applied in order after articles and words such as
# "numbers" are dropped. Saved games store rules as text, so a new pair must not change the meaning
# of any rule that the parser already accepts.
_PHRASES = (
    # Filler.
    (r"^(set|sequence|list|members?) of|things|those|(?<!in )it(?= is)|they", ""),
    (r"such with|with ' s|^with ' re", "with"),
    (r"strictly(?= (less|greater|more|smaller|larger|bigger) than)", ""),
    # Negations. "un" is a prefix, which negates the next word only.
    (r"can ?not( be)?|can ' t( be)?|isnt|arent|doesnt|dont|unequal to", "not"),
    (r"can be", "is"),
    (r"^(everything|anything|all) (except( for)?|other than|besides|apart from)", "not"),
    (r"^everything and(?! not)", "not"),
    (r"^everything", "anything"),
    (r"un ?even|noneven", "odd"),
    (r"nonodd", "even"),
    (r"(all |only )?nonzero digits|(all )?digits (is )?nonzero", "no 0"),
    (r"nonzero", "not 0"),
    (r"(non|not |un)repeat(ed|ing) digits", "distinct digits"),
    (r"(?:non|un ?|in)(divisible)", r"not \1"),
    (r"non(multiples?|factors?|divisors?|powers?|coprime)", r"not \1"),
    (r"sad", "unhappy"),
    (r"(?:non|un)(?!agonal|its?\b|ique|der|(?:in|de)creas|(?:a|de)scend)([a-z]{3,})", r"un \1"),
    # Particular digits.
    (r"2 nd(?= digit| place| position)", "second"),
    (r"3 rd(?= digit| place| position)", "third"),
    (rf"(first|second|third) {_DIGIT_WORD} from left", r"\1 digit"),
    (rf"first {_DIGIT_WORD} from (right|end)", "last digit"),
    (rf"second {_DIGIT_WORD} from (right|end)", "tens digit"),
    (rf"third {_DIGIT_WORD} from (right|end)|(third|3 rd)( to)? last digit", "hundreds digit"),
    (rf"(second|third) {_DIGIT_WORD}", r"\1 digit"),
    (rf"(middle|cent(er|re|ral)) {_DIGIT_WORD}", "middle digit"),
    (
        rf"(left( ?most| hand)?|initial|leading|lead|starting|beginning|front|first|1 st"
        rf"|most significant) {_DIGIT_WORD}",
        "first digit",
    ),
    (
        rf"(right( ?most| hand)?|trailing|ending|final|last|least significant"
        rf"|(units?|ones|1 s|unit ' s)( ')?) {_DIGIT_WORD}",
        "last digit",
    ),
    (
        rf"(tens|10 s)( ')? {_DIGIT_WORD}|(second|2 nd|next)( to)? last digit|penultimate digit",
        "tens digit",
    ),
    (rf"(hundreds|100 s)( ')? {_DIGIT_WORD}", "hundreds digit"),
    (rf"(thousands|1000 s)( ')? {_DIGIT_WORD}", "thousands digit"),
    (rf"(?:{_CONTAINS} )?({_LIST}) (?:in|as|for|at) ({_NAMED_DIGIT})", r"\2 is \1"),
    (
        r"first and last digits? (is )?(same|is|identical)|first and last digits match"
        r"|same first and last digits?",
        "first digit is last digit",
    ),
    (r"(leading|leads? with)(?= \d)", "starts with"),
    (r"trailing(?= \d)|(finish(es|ing)?|terminat(es?|ing)) (in|with)|end(s|ing)? on", "ends in"),
    # Digits.
    (
        rf"({'|'.join(_PLURALS)})(?! in binary)",
        lambda found: f"{_PLURALS[found[1]]} s",
    ),
    (rf"{_CONTAINS} no", "no"),
    (rf"(?:{_CONTAINS} |with )?>= 1 (\d)(?: s)?(?= (?:and|or|in|[,)])(?: |$)|$)", r"contains \1"),
    (r"(?:digits (?:is )?)?in ([a-z]+(?:creas|scend)ing) order", r"\1 digits"),
    (r"digits (strictly )?(increase|ascend|go up)", "increasing digits"),
    (r"digits (strictly )?(decrease|descend|go down)", "decreasing digits"),
    (r"digits never (decrease|go down)", "nondecreasing digits"),
    (r"digits never (increase|go up)", "nonincreasing digits"),
    (
        r"all same digits?|(all )?identical digits"
        r"|(all |every |each |only )?digits (is )?((all )?same|identical)",
        "repdigits",
    ),
    (r"(made( up)? of|consist(s|ing)? of|composed of)( only)?(?= [a-z]+ digits)", "only"),
    (r"(sum|total) of (all )?digits", "sum of digits"),
    (
        r"(read(s|ing)? )?same (forwards? and backwards?|backwards?( (and|as) forwards?)?)",
        "palindromes",
    ),
    (r"(highest|maximum|max|biggest|greatest)(?= digit| prime)", "largest"),
    (r"(lowest|minimum|min)(?= digit| prime)", "smallest"),
    # Division.
    (r"(evenly |cleanly )?(divided|divides?) (evenly |cleanly )by|dividable by", "divisible by"),
    (
        r"(evenly|cleanly) divided by|(?:(?<=is )|(?<=not ))divided by"
        r"|(cleanly|perfectly) divisible by",
        "divisible by",
    ),
    (r"(no|without) remainder when divided by", "divisible by"),
    (r"(?:in )?(\d+) times tables?", r"divisible by \1"),
    (rf"(?<=with )({_LIST}) as (?:factor|divisor)", r"divisible by \1"),
    (r"(\d+) is (?:factor|divisor)(?: of [a-z])?(?! of)", r"divisible by \1"),
    (r"(\d+) (?:∤|not divides?) [a-z]", r"not divisible by \1"),
    (r"(?:[a-z] \||go(?:es)? (?:evenly )?into|divides? (?:evenly )?into) (\d+)", r"factors of \1"),
    (r"(giv(es?|ing)|yield(s|ing)?)(?= remainder)", "leaves"),
    (
        r"(?<!\d )when divided by (\d+) (?:, )?(?:leaves? |with )?remainder (?:of |is )?(\d+)",
        r"remainder \2 mod \1",
    ),
    (r"remainder (?:when divided by|mod) (\d+) is (\d+)", r"remainder \2 mod \1"),
    # Size. Alone, "the twenties" is as ambiguous as "the 20s".
    (r"(in )?teens", "between 13 and 19"),
    (rf"{_PHRASE_START}in ({'|'.join(_DECADES)})", lambda found: f"in {_DECADES[found[1]]} s"),
    (rf"{_PHRASE_START}in ([2-9])0 s", r"between \g<1>0 and \g<1>9"),
    (r"no (greater|bigger|larger|higher) than|(?<!or )(?<!and )(less|smaller) or is", "<="),
    (r"no (smaller|lower|fewer) than|(?<!or )(?<!and )(greater|more) or is", ">="),
    (r"exceed(s|ing)?", ">"),
    (r"^(\d+) \+$", r">= \1"),
    (r"(\d+) (?:above|after)(?= [a-z]{3})", r"\1 more than"),
    (r"(\d+) (?:below|before)(?= [a-z]{3})", r"\1 less than"),
    (r"^([a-z]{4,}|(?:powers?|multiples?) of \d+) (?:plus|\+) (\d+)$", r"\2 more than \1"),
    (r"^([a-z]{4,}|(?:powers?|multiples?) of \d+) (?:minus|-) (\d+)$", r"\2 less than \1"),
    (r"doubled?(?= (?:prime|square|cube|triang))", "twice"),
    (r"thrice", "3 times"),
    (r"(1 )?(half|halves)( of)?", "half of"),
    (r"(1 )?thirds? of", "third of"),
    (r"(1 )?quarters? of", "quarter of"),
    (r"^(primes?|odds?|evens?) (square|cube)d$", r"\2 of \1"),
    (r"fibs?", "fibonacci"),
)

# The parser reads these phrases literally ("non-decreasing digits" as "not decreasing digits"),
# which is not what players mean. Saved games depend on that reading, so it stays. Instead, a newly
# played rule is respelt before it is parsed, shown on the table and saved.
_MISLEADING = (
    (r"\bnon[- ]((?:in|de)creasing|(?:a|de)scending|(?:even|odd|zero|prime)(?= digits))", r"non\1"),
    (r"^(?:anything|all|any)(?: numbers?| integers?| cards?)? but (?!not\b)", "everything but "),
    (r"\b(has|have|having|with) a (factor|divisor) of (\d+)$", r"\1 \3 as a \2"),
    (
        r"^(twice|\w+ times|\w+ (?:more|greater|less|fewer) than) an (odd|even) "
        r"((?!number|integer|card|value|digit)[a-z]+(?: number| of \d+)?)$",
        r"\1 an \2 number and \1 a \3",
    ),
)

_SUPERSCRIPTS = re.compile("[⁰¹²³⁴⁵⁶⁷⁸⁹ⁿˣ]+")
_SIGNS = str.maketrans(
    {"\u00d7": "*", "·": "*", "÷": "/", "≤": "<=", "≥": ">=", "≠": "!=", "≡": "=", "%": " mod "}
    | {"\u2223": "|", "≢": "!=", "¬": " not ", "∧": " and ", "\u2228": " or ", "⋅": "*"}
)
_UNITS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
_TEENS = "fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBERS = {word: value for value, word in enumerate(f"{_UNITS} {_TEENS}".split())} | {
    word: 10 * value for value, word in enumerate(_TENS.split(), 2)
}
# "One 7" counts sevens, as "two 7s" does. "1 7" does not, since it may be a list.
_ONE_DIGIT = re.compile(
    rf"\b(?:one|(?<=exactly )1) ([0-9]|{'|'.join(_UNITS.split()[:10])})"
    r"(?=$|[,)]| (?:and|or|but|in it|in them)\b)"
)

# Pairs of a pattern and its replacement, applied in order to words separated by single spaces.
_SYNONYMS = (
    (r"(\d+ |an? )?hundred", lambda found: f"{_multiplier(found[1])}00"),
    (r"(\d+ |an? )?thousand", lambda found: f"{_multiplier(found[1])}000"),
    (r"(less|smaller|lower) than or equal to|at most|no more than|up to", "<="),
    (r"(greater|more|bigger|larger|higher) than or equal to|at least|no less than", ">="),
    (r"(number|count) of", "count"),
    (r"(is |are )?(equal to|congruent to|equivalent to)|equals?|==?|are|being", "is"),
    (r"!=|isn ' t|aren ' t", "is not"),
    (r"(does|do) not|(doesn|don) ' t|non", "not"),
    (r"whose|which|that|where|having|ha(s|ve)", "with"),
    (r"but|&&?", "and"),
    (r"neither", "not"),
    (r"nor", "and not"),
    (r"modulo", "mod"),
    (r"lack(s|ing)?|missing", "without"),
    (r"without an?(?= \d)", "without digit"),
    (r"(?<=\d )' s(?! sequence| series)", "s"),
    (r"(,|for|with)( some| any| an)?( integer [a-z]| [a-z] (is )?(an|any) integer)$", ""),
    (r"the|an|a(?! \^)|its|their|numbers?|integers?|cards?|values?|exactly|either|both|also", ""),
)


def rephrased(words: str) -> str:
    words = " ".join(words.split())
    for pattern, replacement in _PHRASES:
        words = re.sub(rf"(?<!\S)(?:{pattern})(?!\S)", replacement, words)
        words = words.strip().replace("  ", " ")
    return words


def clarified(rule: str) -> str:
    """Respell the phrases of a new rule that the parser would read too literally."""
    for pattern, spelling in _MISLEADING:
        rule = re.sub(pattern, spelling, rule)
    return rule


def words_of(rule: str) -> str:
    """Return a rule as the parser's input: each word, number and sign followed by one space."""
    text = _SUPERSCRIPTS.sub(lambda found: f"^{found[0]}", rule.translate(_SIGNS))
    text = unicodedata.normalize("NFKC", text).lower().replace("**", "^")
    text = re.sub(r"\^\{([^{}]*)\}", r"^(\1)", text)
    text = re.sub(r"(?<=\d),(?=0\d\d\b)", "", text)
    text = re.sub(r"(?<=\w)-(?=[a-z]{3})", " ", text)
    text = re.sub(r"(?<![a-z])([nxk])(?=\d)", r"\1^", text)  # pasted text loses its superscripts
    text = re.sub(rf"\b({_TENS.replace(' ', '|')}) ([a-z]+)", _compound_number, text)
    text = _ONE_DIGIT.sub(r"1 \1 s", text)
    tokens = re.findall(r"[a-z]+|[0-9]+|[<>!=]=|&&|\S", text)
    text = " ".join(str(_NUMBERS.get(token, token)) for token in tokens)
    text = re.sub(r"\b(add|adds|adding|sum|sums|summing) up to\b", r"\1 to", text)
    for pattern, replacement in _SYNONYMS:
        text = re.sub(rf"(?<!\S)(?:{pattern})(?!\S)", replacement, text)
    return "".join(f"{word} " for word in rephrased(text).split())


def stem_of(wording: str) -> str:
    """Return a key that is equal for a wording's singular, its plural and its synonyms."""
    return re.sub(r"(?<=[a-z]{2})(?:ies|y|s*es?|s+)\b|(?<=\d) s\b", "", words_of(wording))


def _multiplier(word: str | None) -> str:
    """Return the "3" of "3 hundred", or "1" for "a hundred" and "hundred"."""
    return word.strip() if word and word[0].isdigit() else "1"


def _compound_number(found: re.Match[str]) -> str:
    """Turn "twenty one" into "21", and leave "twenty primes" unchanged."""
    unit = _NUMBERS.get(found[2], 0)
    return str(_NUMBERS[found[1]] + unit) if 1 <= unit <= 9 else found[0]
