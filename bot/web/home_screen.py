"""What a browser needs to put the table on a home screen. Every address in it is relative."""

from render.art.theme import PLAIN, colours_of
from render.text.language import _
from render.text.page import language_tag

ICONS = {f"icon-{size}.png": size for size in (180, 192, 512)}  # the first is for iOS


def manifest(folder: str) -> dict[str, object]:
    colour = f"#{bytes(colours_of(PLAIN).rail).hex()}"
    return {
        "name": _("Solitaire"),
        "short_name": _("Solitaire"),
        "lang": language_tag(),
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": colour,
        "theme_color": colour,
        "icons": [
            {"src": folder + name, "sizes": f"{size}x{size}", "type": "image/png", "purpose": use}
            for name, size in ICONS.items()
            for use in ("any", "maskable")
        ],
    }
