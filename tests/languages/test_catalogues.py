"""Each .po file against the source. For one language: `-k de.po`."""

import ast
import re
from collections import Counter
from functools import cache
from string import Formatter

import pytest
from babel.messages.pofile import read_po

from render.art.canvas import can_write
from render.text import extraction, names
from render.text.language import ENGLISH, LOCALES, _, call_in, languages, ngettext, speaking
from render.text.typed import untranslated
from solitaire.rules.cards import CARDS
from solitaire.rules.moves import FOUNDATION, RESERVE, WASTE
from solitaire.rules.typed_moves import parse_typed
from solitaire.rules.violations import RuleError
from tests.languages.made_up import CODE

CODES = [code for code in languages() if code != ENGLISH]
each_file = pytest.mark.parametrize("code", CODES, ids="{}.po".format)
source = cache(extraction.template)

MARKS = re.compile(r"\*\*|`|^#+ |\n|(?<![\w}])/[a-z][a-z-]+", re.MULTILINE)
# By what is called: how long its first argument, its title or its text may be.
LIMITS = {"Button": 80, "Link": 80, "Option": 100, "Modal": 45, "Label": 45}
IN_PICTURES = re.compile(r"^render/(pictures|table)/|captions\.py$")
ALSO_DRAWN = ("in chat", "at the table", "computer", "{count} won")


@cache
def calls():
    trees = (ast.parse(path.read_text("utf-8")) for path in extraction.source_files())
    found = (node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Call))
    return [(ast.unparse(call.func).rpartition(".")[2], call) for call in found]


def literals(nodes):
    found = (one for one in nodes if isinstance(one, ast.Constant))
    return [one.value for one in found if isinstance(one.value, str)]


@cache
def read(code):
    with (LOCALES / f"{code}.po").open("rb") as file:
        return read_po(file, abort_invalid=True)


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def translations(code):
    """Each translated form, with its message and the English form that it stands for."""
    for message in read(code):
        for index, text in enumerate(forms(message.string)):
            if message.id and text:
                yield message, forms(message.id)[min(index, 1)], text


def placeholders(text):
    try:
        fields = [field for field in Formatter().parse(text) if field[1] is not None]
    except ValueError:
        return {"a stray brace"}
    return {f"{{{name}:{spec}}}" if spec else f"{{{name}}}" for _text, name, spec, _how in fields}


def report(code, problems):
    if problems:
        lines = [f"{code}.po: {len(problems)} to mend", *problems[:40]]
        pytest.fail("\n".join(lines), pytrace=False)


@pytest.mark.slow
def test_all_that_is_marked_is_extracted_and_has_one_meaning():
    marked = set()
    for name, call in calls():
        if name in extraction.KEYWORDS and (texts := literals(call.args)):
            context = texts.pop(0) if name in ("pgettext", "NP_") else None
            marked.add((context, *texts))
    assert marked <= {(one.context, *forms(one.id)) for one in source()}
    assert len(marked) > 900


def test_every_placeholder_has_a_name():
    texts = [text for message in source() for text in forms(message.id)]
    assert not [text for text in texts if re.search(r"\{\d*[:}]", text)]


@each_file
def test_no_sentence_is_missing(code):
    catalogue, problems = read(code), []
    for wanted in filter(lambda one: one.id, source()):
        found = catalogue.get(wanted.id, wanted.context)
        name = f"{wanted.id!r}" + (f" (msgctxt {wanted.context!r})" if wanted.context else "")
        if found is None or forms(found.id) != forms(wanted.id):
            problems.append(f"run `python -m render.text.extraction {code}` to add {name}")
        elif found.pluralizable and len(found.string) != catalogue.num_plurals:
            problems.append(f"give {catalogue.num_plurals} plural forms of {name}")
        elif not all(forms(found.string)):
            problems.append(f"translate {name}")
        elif found.fuzzy:
            problems.append(f"check {name}, and remove its `fuzzy` flag")
    report(code, problems)


@each_file
def test_the_header_names_the_language(code):
    assert str(read(code).locale) == code, "mend the header's Language"
    assert languages()[code] != code, "begin the file with `# Name: ` and the language's own name"


@each_file
def test_placeholders_and_marks_are_kept(code):
    problems = []
    for message, english, text in translations(code):
        allowed = set().union(*map(placeholders, forms(message.id)))
        if not placeholders(english) <= placeholders(text) <= allowed:
            problems.append(f"use exactly {sorted(placeholders(english))} in {text!r}")
        if Counter(MARKS.findall(text)) != Counter(MARKS.findall(english)):
            problems.append(f"keep the marks {MARKS.findall(english)} in {text!r}")
        if english.count(" · ") != text.count(" · "):
            problems.append(f"keep each ' · ' of {english!r} in {text!r}")
    report(code, problems)


@each_file
def test_labels_fit_their_limits(code):
    # What is marked in chat itself is a label, or describes a command or an option.
    limits = {
        text: 100
        for one in source()
        for text in forms(one.id)
        if len(text) <= 100 and any(path.startswith("bot/chat/") for path, _line in one.locations)
    }
    for name, call in calls():
        named = [one.value for one in call.keywords if one.arg in ("title", "text")]
        for node in [*call.args[:1], *named] if name in LIMITS else ():
            limits |= dict.fromkeys(literals(ast.walk(node)), LIMITS[name])
    assert {45, 80, 100} <= set(limits.values())
    problems = [
        f"shorten to {limits[english]} characters: {text!r}"
        for _message, english, text in translations(code)
        if len(text) > limits.get(english, len(text))
    ]
    report(code, problems)


@each_file
def test_the_font_has_the_letters(code):
    used = set()
    for message, english, text in translations(code):
        places = (path for path, _line in message.locations)
        is_drawn = english in ALSO_DRAWN or any(map(IN_PICTURES.search, places))
        used.update(text if is_drawn else filter(str.isalpha, text))
    report(code, [f"pictures can't show {one!r}" for one in sorted(used) if not can_write(one)])


def labels():
    card, piles = CARDS["7H"], (WASTE, RESERVE, FOUNDATION, 4)
    run = names.card_from(4).format(card=f"{card} ({names.cards(3)})", n=5)
    plays = [names.card_to(card, target) for target in (2, RESERVE, FOUNDATION)]
    return [
        *plays,
        *(f"{names.card_from(pile).format(card=card, n=5)} → 3" for pile in piles),
        f"{run} → 3  (5-3/3)",
        f"{names.pile_button(WASTE)} {names.pile_button(FOUNDATION)}",
        *(_("Stock {move}").format(move=play) for play in plays),
        _("Stock {move}").format(move=_("{move} (new pass)").format(move=plays[0])),
        _("{move} (turned\u00a0{card})").format(move=plays[2], card=CARDS["TS"]),
        *(_("Draw ({count})").format(count=count) for count in (24, "\u20077", "\u2007↻")),
        _("Deal ({count})").format(count=16),
        ngettext("Draw {count} time", "Draw {count} times", 3).format(count=3),
        *(f"{_(text)}  (d)" for text in ("Draw", "Deal a row")),
        *map(_, ("Draw · end turn", "Undo", "Redo", "Hint", "Play hint", "All home")),
        f"{_('Next playable')}, 5 1, {plays[2]}",
    ]


@pytest.mark.parametrize("code", [*CODES, CODE], ids="{}.po".format)
def test_a_typed_label_is_read_as_in_english(made_up, code):
    problems = []
    for label, english in zip(call_in(code, labels), labels(), strict=True):
        with speaking(code):
            text = untranslated(label)
        try:
            is_read = parse_typed(text) == parse_typed(english)
        except RuleError as error:
            is_read, text = False, f"{text} ({error})"
        if not is_read:
            problems.append(f"{label!r} is read as {text!r}, not {english!r}: use distinct words")
    report(code, problems)
