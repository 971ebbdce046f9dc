"""Words for a connection to Discord, or a port, that could not be opened."""

import errno
import ssl
import sys

import aiohttp


def why_unreachable(error: BaseException) -> str:
    if not isinstance(
        error, aiohttp.ClientConnectorCertificateError | ssl.SSLCertVerificationError
    ):
        return f"Can't reach Discord: {str(error) or type(error).__name__}"
    cause = getattr(error, "certificate_error", error)
    cure = (
        'Run "Install Certificates.command" in Python\'s folder under /Applications'
        if sys.platform == "darwin"
        else "Install the system's root certificates (on Debian, ca-certificates)"
    )
    return (
        f"Can't verify Discord's certificate ({getattr(cause, 'verify_message', cause)}). {cure}, "
        "and check the clock. Behind a proxy, name its certificate in SSL_CERT_FILE"
    )


def why_not_listening(prefix: str, host: str, port: int, error: OSError) -> str:
    """`prefix` is that of the two settings: TABLE or HEALTH."""
    if error.errno == errno.EADDRINUSE:
        return (
            f"{prefix}_PORT {port} is taken by another program. Stop that, or choose another port"
        )
    if error.errno == errno.EACCES:
        return f"{prefix}_PORT {port} is not allowed for this user. Choose one above 1023"
    return (
        f"Can't listen on {prefix}_HOST {host}. It must be an address of this machine, "
        "such as 127.0.0.1, or 0.0.0.0 in a container"
    )
