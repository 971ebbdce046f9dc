"""The demo: the real bot behind simcord's preview page."""
