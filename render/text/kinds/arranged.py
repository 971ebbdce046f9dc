"""What is said of a match that a tournament has arranged."""

from render.text.kinds.match import MatchWords
from render.text.language import _
from render.text.markup import bold, dotted
from render.text.names import seat_name


class ArrangedWords(MatchWords):
    def heading(self) -> str:
        """Its board is one player's alone."""
        own = _("you are {name}").format(name=seat_name(self.view, self.view.seat or 0))
        return dotted(bold(_("Tournament match")), own)
