"""The live table: a page, and the socket that it plays through."""
