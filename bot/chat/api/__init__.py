"""Discord's API: its requests, limits and errors."""
