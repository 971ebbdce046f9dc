"""Discord's errors, and the plan of which requests get one or are held up."""

from dataclasses import dataclass

ERRORS = {
    10003: (404, "Unknown Channel"),
    10007: (404, "Unknown Member"),
    10008: (404, "Unknown Message"),
    10015: (404, "Unknown Webhook"),
    10062: (404, "Unknown interaction"),
    30046: (429, "Maximum number of edits to messages older than 1 hour reached"),
    40005: (413, "Request entity too large"),
    40060: (400, "Interaction has already been acknowledged."),
    40094: (400, "This interaction has hit the maximum number of follow up messages"),
    50001: (403, "Missing Access"),
    50007: (403, "Cannot send messages to this user"),
    50013: (403, "Missing Permissions"),
    50027: (401, "Invalid Webhook Token"),
    50035: (400, "Invalid Form Body"),
    50083: (400, "Thread is archived"),
    50240: (400, "You cannot remove this app's Entry Point command in a bulk update operation."),
    50278: (403, "Cannot send messages to this user"),
    160004: (400, "A thread has already been created for this message"),
    160005: (403, "Thread is locked"),
    400001: (403, "Access to file uploads has been limited for this guild"),
}


class ApiError(Exception):
    """`error` is one of Discord's codes, or a bare HTTP status."""

    def __init__(self, error, retry_after=0.05, is_global=False):
        self.status, message = (error, f"HTTP {error}") if error < 600 else ERRORS[error]
        self.body = {"code": error if error in ERRORS else 0, "message": message}
        if self.status == 429:
            self.body |= {"retry_after": retry_after, "global": is_global}


@dataclass(eq=False)
class Fault:
    route: str
    times: int | None  # None is until cleared
    error: int | None = None
    retry_after: float = 0.05
    applied: bool = False
    is_global: bool = False
    files_only: bool = False
    delay: float = 0
    hits: int = 0

    def clear(self):
        self.times = self.hits


def next_fault(faults, route, has_files):
    """Uses up one turn of the oldest fault that is still set for this route."""
    for fault in faults:
        if fault.files_only and not has_files:
            continue
        if fault.route in (route, "*") and (fault.times is None or fault.hits < fault.times):
            fault.hits += 1
            return fault
    return None
