"""How many connections this process can afford. Each is an open file."""

import sys

RESERVE = 300  # for Discord, the database, the workers and the health check
_WANTED = 8192

if sys.platform == "win32":

    def raise_limit() -> None:
        """Windows has none to raise."""

    def _limit() -> int:
        return 512  # sockets that its event loop can wait on

else:
    import resource

    def raise_limit() -> None:
        """systemd and most shells start a program at 1,024, and leave it to ask for more."""
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if _up_to_wanted(soft) < _up_to_wanted(hard):
            resource.setrlimit(resource.RLIMIT_NOFILE, (_up_to_wanted(hard), hard))

    def _limit() -> int:
        return _up_to_wanted(resource.getrlimit(resource.RLIMIT_NOFILE)[0])

    def _up_to_wanted(limit: int) -> int:
        return _WANTED if limit == resource.RLIM_INFINITY else min(limit, _WANTED)


def for_the_table() -> int:
    """Under a limit too low for the whole reserve, the table still gets a quarter."""
    files = _limit()
    return max(files - RESERVE, files // 4)
