import json

import pytest

from solitaire.rules.legality import legal_moves
from solitaire.rules.records import parse_record
from tests.support.cases import read_case_file


@pytest.mark.parametrize("name", ["solo-traces.jsonl.gz", "match-traces.jsonl.gz"])
def test_every_trace_agrees(name):
    cases = [json.loads(line) for line in read_case_file(name).splitlines()]
    assert cases
    for case in cases:
        positions = parse_record(json.dumps(case["record"])).positions()
        for position, expected in zip(positions, case["expect"], strict=True):
            seen = {
                "legal": sorted(map(str, legal_moves(position))),
                "turn": position.turn,
                "home": [layout.home for layout in position.layouts],
                "face_down": [layout.face_down for layout in position.layouts],
                "stock": [len(layout.stock) for layout in position.layouts],
                "result": position.result and position.result._asdict(),
            }
            expected["legal"].sort()
            assert {key: seen[key] for key in expected} == expected
