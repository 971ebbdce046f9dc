"""The queries behind `solitaire.service.ports`, one module for each of its parts."""
