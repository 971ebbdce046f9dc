"""The start page. `page.py` lists its sections, and each has a module."""
