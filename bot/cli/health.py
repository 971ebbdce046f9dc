"""For the image's health check: ends with status 0 if the running bot's `/health` says so."""

import sys
from http.client import HTTPConnection, HTTPException

from bot.host.envfile import read_settings

_EVERYWHERE = {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}


def main() -> int:
    found = read_settings({"health_host", "health_port"})
    host = found.get("health_host", "").strip("[]")
    connection = HTTPConnection(_EVERYWHERE.get(host, host), int(found["health_port"]), timeout=5)
    try:
        connection.request("GET", "/health")
        response = connection.getresponse()
        print(response.read().decode())
    except (OSError, HTTPException) as error:
        print(error)
        return 1
    return 0 if response.status == 200 else 1


if __name__ == "__main__":
    sys.exit(main())
