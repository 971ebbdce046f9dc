"""What docs/architecture.md promises of the code, where import-linter can't hold it."""

import ast
import re
from graphlib import TopologicalSorter
from string import Formatter

import grimp
import pytest

from render.text.reasons import TEXTS
from solitaire.rules.violations import Violation
from solitaire.service.errors import Refusal
from solitaire.solver.advice.match_reasons import Lesson
from solitaire.solver.advice.reasons import Purpose
from tests.loopback.process import ROOT

CODES = {kind.__name__: kind for kind in (Violation, Purpose, Lesson, Refusal)}


def nodes(*folders):
    for folder in folders:
        for path in (ROOT / folder).rglob("*.py"):
            for node in ast.walk(ast.parse(path.read_text("utf-8"))):
                yield path.relative_to(ROOT).as_posix(), node


def test_no_modules_import_each_other_in_a_circle_not_even_for_types():
    graph = grimp.build_graph("bot", "render", "data", "solitaire", cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    assert len([*TopologicalSorter(imports).static_order()]) > 100


def test_the_tests_take_their_set_up_from_no_benchmark():
    for path, node in nodes("tests"):
        if isinstance(node, ast.Import | ast.ImportFrom):
            assert ast.unparse(node).split()[1].partition(".")[0] != "benchmarks", path


def test_no_front_end_gets_at_a_stored_game():
    for path, node in nodes("bot/chat", "bot/web", "render"):
        if isinstance(node, ast.ImportFrom):
            assert not {"Game", "Change", "change_game"} & {one.name for one in node.names}, path
        if isinstance(node, ast.Attribute):
            assert not ast.unparse(node).endswith(("service.game", "tables.games")), path


def test_every_code_has_one_sentence():
    codes = [code for kind in CODES.values() for code in kind]
    assert sorted(codes) == sorted(TEXTS)


def test_a_code_comes_with_the_values_that_its_sentence_needs():
    checked = 0
    for path, node in nodes("solitaire"):
        if isinstance(node, ast.Call) and node.args and isinstance(node.args[0], ast.Attribute):
            kind, _, name = ast.unparse(node.args[0]).partition(".")
            if kind in CODES and ast.unparse(node.func) != "Rate":
                text = "".join(TEXTS[CODES[kind][name]])
                wanted = {field for _, field, _, _ in Formatter().parse(text) if field}
                assert wanted == {keyword.arg for keyword in node.keywords}, (path, name)
                checked += 1
    assert checked > 80


@pytest.mark.parametrize("folder", ["solitaire/service", "bot/chat"])
def test_sentences_for_players_are_only_in_the_text(folder):
    """Labels and the descriptions of commands are marked for gettext where they are used."""
    spared = set()
    for path, node in nodes(folder):
        is_call = isinstance(node, ast.Call)
        if is_call and re.fullmatch(r"_|N_|NP_|pgettext|ngettext|log\.\w+", ast.unparse(node.func)):
            spared.update(node.args)
        elif isinstance(node, ast.Expr):
            spared.add(node.value)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in spared:
            assert not re.search(r"\w+ \w+ [a-z]{2}", node.value), (path, node.value)


def test_few_files_outside_the_rules_ask_what_kind_a_game_is():
    asks = re.compile(r"\.(is_match|is_simultaneous|has_turns)$|^[A-Z]\w+\.find$")
    asking = {
        path
        for path, node in nodes("bot", "render", "data", "solitaire/service", "solitaire/solver")
        if isinstance(node, ast.Attribute) and asks.search(ast.unparse(node))
    }
    assert 0 < len(asking) <= 25, sorted(asking)
