"""What is said of a solo game on a numbered deal."""

from render.text.kinds.base import Words
from render.text.language import _
from render.text.markup import dotted
from solitaire.service.solo.kind import Solo


class SoloWords(Words):
    def deal_notes(self) -> list[str]:
        solo = Solo.of(self.view)
        # Translators: A noun: the cards as they were shuffled.
        deal = _("deal {number}, winnable") if solo.proven else _("deal {number}")
        return [deal.format(number=solo.number)] if solo.number else []

    def label(self) -> str:
        return dotted(f"{self.title()} {Solo.of(self.view).number or ''}".strip(), self.own_count())
