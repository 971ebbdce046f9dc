"""The queries behind `solitaire.service.store`, one module for each of its parts."""
