"""What is said of a solo game on a numbered deal."""

from render.text import formats, names
from render.text.kinds.base import Words
from render.text.language import _
from render.text.markup import dotted
from solitaire.service.solo.kind import Solo


class SoloWords(Words):
    def deal_notes(self) -> list[str]:
        solo = Solo.of(self.view)
        # Translators: A noun: the cards as they were shuffled.
        deal = _("deal {number}, winnable") if solo.proven else _("deal {number}")
        if solo.grade:  # and so winnable
            return [_("deal {number}").format(number=solo.number), names.grade_name(solo.grade)]
        return [deal.format(number=solo.number)] if solo.number else []

    def time_line(self) -> str:
        elapsed = self.view.elapsed
        return f"⏱️ {formats.duration(elapsed.seconds)}" if elapsed else ""

    def score_lines(self) -> list[str]:
        return [self.time_line()]

    def label(self) -> str:
        return dotted(f"{self.title()} {Solo.of(self.view).number or ''}".strip(), self.own_count())
