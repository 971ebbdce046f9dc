"""Words for a connection to Discord that could not be made."""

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
