"""The guided first match."""
