"""`python -m tests.support.policies` writes docs/privacy.md and docs/terms.md again."""

import textwrap

from render.text.policies import DOCUMENTS, Host
from tests.loopback.process import ROOT


def as_markdown(name: str) -> str:
    """For the docs, with brackets where the table fills in the settings."""
    document = DOCUMENTS[name](Host("**[name and contact]**", "**[number]**"))
    note = (
        "*For the host: the table [serves this](hosting/terms.md), filled in from your settings. "
        "To publish it elsewhere, fill in the brackets and delete this paragraph. "
        "It is written from `render/text/policies.py`.*"
    )
    blocks = [f"# {document.title}", _wrapped(note), document.opening]
    for section in document.sections:
        blocks.append(f"## {section.heading}")
        if lines := [f"| {what} | {why} |" for what, why in section.rows]:
            blocks.append("\n".join([lines[0], "|---|---|", *lines[1:]]))
        blocks += map(_wrapped, section.paragraphs)
    return "\n\n".join(blocks) + "\n"


def _wrapped(text: str) -> str:
    return textwrap.fill(text, 100, break_on_hyphens=False)


if __name__ == "__main__":
    for one in DOCUMENTS:
        (ROOT / f"docs/{one}.md").write_text(as_markdown(one), "utf-8")
