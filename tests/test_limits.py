import pytest

from tests.support.limits import API_DESCRIPTION, V2_FLAG, LimitError, check_payload, check_schema

CALLBACK = "/interactions/1/token/callback"
FILES = [{"id": 0, "filename": "board.png"}]


def button(custom_id="a", label="Draw"):
    return {"type": 2, "style": 1, "custom_id": custom_id, "label": label}


def row(*components):
    return {"type": 1, "components": list(components)}


def buttons(count, prefix=""):
    return row(*(button(f"{prefix}{n}") for n in range(count)))


def select(count=1, **option):
    options = [{"label": "x", "value": str(n), **option} for n in range(count)]
    return {"type": 3, "custom_id": "s", "options": options}


def text(size=1):
    return {"type": 10, "content": "x" * size}


def picture(alt="A board"):
    return {"media": {"url": "attachment://board.png"}, "description": alt}


def gallery(alt="A board"):
    return {"type": 12, "items": [picture(alt)]}


def v2(*components, **fields):
    return {"flags": V2_FLAG, "components": list(components), **fields}


def answer(data, kind=4):
    return "POST", CALLBACK, {"type": kind, "data": data}


def choices(count, name="x", value="x"):
    return answer({"choices": [{"name": name, "value": value}] * count}, 8)


def modal(count=1, title="Move", label="Moves"):
    inputs = [{"type": 4, "style": 1, "custom_id": str(n)} for n in range(count)]
    components = [{"type": 18, "label": label, "component": one} for one in inputs]
    return answer({"custom_id": "m", "title": title, "components": components}, 9)


def command(name="play", description="Play", **fields):
    return "PUT", "/applications/1/commands", [{"name": name, "description": description, **fields}]


def option(name, **fields):
    return {"type": 3, "name": name, "description": "x", **fields}


def nested(texts):
    rows = [buttons(5, prefix) for prefix in "abcdef"]
    return {"type": 17, "components": rows + [text()] * texts}


AT_THE_LIMIT = [
    answer(v2(nested(3))),
    answer(v2(text(2000), text(2000))),
    answer(v2(gallery("x" * 1024), row(button("x" * 100, "x" * 80)), attachments=FILES), 7),
    answer(v2(row(select(25, label="x" * 100)))),
    answer({"content": "x" * 2000, "allowed_mentions": {"parse": [], "users": [12]}}),
    ("POST", CALLBACK, {"type": 6}),
    ("PATCH", "/webhooks/1/token/messages/@original", v2(gallery(), content=None, embeds=[])),
    ("DELETE", "/channels/1/messages/2", None),
    choices(25, "x" * 100, "x" * 100),
    modal(5, "x" * 45),
    command("x" * 32, "x" * 100, options=[option("a", required=True), option("b")]),
]
PAST_THE_LIMIT = [
    ("41 components", answer(v2(nested(4)))),
    ("all text together has 4001", answer(v2(text(2000), text(2001)))),
    ("a text has 0", answer(v2(text(0)))),
    ("has content", answer(v2(text(), content="x"))),
    ("has embeds", answer(v2(text(), embeds=[{"title": "x"}]))),
    ("need the V2 flag", answer({"components": [text()]})),
    ("content has 2001", answer({"content": "x" * 2001})),
    ("is empty", answer({"content": ""})),
    ("6 components in a row", ("POST", "/channels/1/messages", v2(buttons(6)))),
    ("0 components in a row", ("PATCH", "/channels/1/messages/2", v2(row()))),
    ("buttons or one select", ("POST", "/webhooks/1/token", v2(row(button(), select())))),
    ("label has 81", ("PATCH", "/webhooks/1/t/messages/2", v2(row(button(label="x" * 81))))),
    ("label has 0", answer(v2(row(button(label=""))))),
    ("custom_id has 101", answer(v2(row(button("x" * 101))))),
    ("not unique", answer(v2(row(button()), {"type": 9, "components": [], "accessory": button()}))),
    ("26 select options", answer(v2(row(select(26))))),
    ("option's label has 101", answer(v2(row(select(label="x" * 101))))),
    ("option's value has 101", answer(v2(row(select(value="x" * 101))))),
    ("value 'x' is not unique", answer(v2(row(select(2, value="x"))))),
    ("alt text has 0", answer(v2(gallery(None), attachments=FILES))),
    ("alt text has 1025", answer(v2({"type": 11, **picture("x" * 1025)}, attachments=FILES))),
    ("no component refers", answer(v2(text(), attachments=FILES))),
    ("is not attached", answer(v2(gallery(), attachments=[]), 7)),
    ("26 autocomplete choices", choices(26)),
    ("choice's name has 101", choices(1, name="x" * 101)),
    ("choice's value has 101", choices(1, value="x" * 101)),
    ("6 components in a modal", modal(6)),
    ("0 components in a modal", modal(0)),
    ("title has 46", modal(title="x" * 46)),
    ("input's label has 46", modal(label="x" * 46)),
    ("1 to 32 lower-case", command("x" * 33)),
    ("1 to 32 lower-case", command(options=[option("Game")])),
    ("description of play has 101", command(description="x" * 101)),
    ("required options go first", command(options=[option("a"), option("b", required=True)])),
    ("thread's name has 101", ("POST", "/channels/1/messages/2/threads", {"name": "x" * 101})),
]


@pytest.mark.parametrize(("problem", "sent"), PAST_THE_LIMIT, ids=[p for p, _ in PAST_THE_LIMIT])
def test_each_limit_is_enforced(problem, sent):
    with pytest.raises(LimitError, match=problem):
        check_payload(*sent)


@pytest.mark.parametrize("sent", AT_THE_LIMIT)
def test_a_payload_at_the_limit_passes(sent):
    assert check_payload(*sent) is None
    assert check_schema(*sent) is None


@pytest.mark.skipif(not API_DESCRIPTION.exists(), reason="Discord's API description is absent")
def test_the_api_description_refuses_a_bad_payload_even_after_a_similar_good_one():
    check_schema(*answer(v2(row(button()))))
    for wrong in ({"style": 99}, {"style": True}, {"label": 5}, {"custom_id": ["a"]}):
        with pytest.raises(LimitError, match="callback"):
            check_schema(*answer(v2(row(button(), button("b") | wrong))))
    with pytest.raises(LimitError, match="no route"):
        check_schema("POST", "/channels/1/nothing", {})
