"""Decides how a PostgreSQL connection is secured. Whatever the host asks for is enforced or refused, never dropped.

asyncpg lacks several of libpq's security parameters, and skips others unless `sslmode` is strict enough.
"""

import configparser
import os
import ssl
from collections.abc import Mapping
from pathlib import Path

from bot.errors import SetupError

_SSL_MODES = ("disable", "allow", "prefer", "require", "verify-ca", "verify-full")  # from the weakest

# The parameters that asyncpg lacks, each with the values that demand nothing of it.
_UNENFORCEABLE = {
    "gssencmode": ("disable", "prefer"),
    "min_protocol_version": ("3.0",),
    "require_auth": (),
    "requirepeer": (),
    "sslcertmode": ("allow",),
    "sslcrldir": (),
    "sslsni": ("1",),
}
_TLS = (
    *("sslmode", "sslrootcert", "sslcrl", "sslcert", "sslkey", "sslpassword"),
    *("ssl_min_protocol_version", "ssl_max_protocol_version"),
)
SECURITY_PARAMETERS = (*_TLS, "channel_binding", *_UNENFORCEABLE)

_TLS_VERSIONS = {
    "TLSv1": ssl.TLSVersion.TLSv1,
    "TLSv1.1": ssl.TLSVersion.TLSv1_1,
    "TLSv1.2": ssl.TLSVersion.TLSv1_2,
    "TLSv1.3": ssl.TLSVersion.TLSv1_3,
}


def tls_parameters(in_url: Mapping[str, str], host: str) -> dict[str, str]:
    """Returns the TLS parameters under which asyncpg enforces what was asked for. Raises `SetupError` if none would."""
    asked = _with_defaults(in_url)
    _refuse_unenforceable(asked)
    tls = {name: value for name, value in asked.items() if name in _TLS}

    modes = _modes_named(in_url, asked)
    turned_off = set(modes) == {"disable"}

    # Channel binding proves that nobody sits between the bot and the server. So does a verified certificate.
    for name, value in (("channel_binding", "require"), ("sslrootcert", "system")):
        if asked.get(name) == value:
            if turned_off or not host or host.startswith("/"):
                raise SetupError(
                    f"{name}={value} needs TLS to a named host: name one in DATABASE_URL, without sslmode=disable."
                )
            modes.append("verify-full")
    if not turned_off and ("sslrootcert" in tls or "sslcrl" in tls):
        modes.append("verify-ca")

    if modes:
        tls["sslmode"] = max(modes, key=_SSL_MODES.index)
    verifies = tls.get("sslmode", "").startswith("verify")
    if verifies and "sslrootcert" not in tls and not _has_own_authorities():
        tls |= {"sslmode": "verify-full", "sslrootcert": "system"}
    return tls


def _modes_named(in_url: Mapping[str, str], asked: Mapping[str, str]) -> list[str]:
    """Returns the modes given as `sslmode` and as `ssl`, which is other clients' name for it."""
    modes = [asked["sslmode"]] if "sslmode" in asked else []
    if "ssl" in in_url:
        modes.append({"true": "require", "false": "disable"}.get(in_url["ssl"], in_url["ssl"]))
    if not set(modes) <= set(_SSL_MODES):
        raise SetupError(f"sslmode in DATABASE_URL must be one of {', '.join(_SSL_MODES)}.")
    return modes


def system_tls(parameters: Mapping[str, str]) -> ssl.SSLContext:
    """Returns a context that trusts this machine's certificate authorities, and obeys the other TLS parameters.

    asyncpg takes `sslrootcert` only for a file's name, and reads no TLS parameter once it is given a context.
    """
    context = ssl.create_default_context()
    context.set_alpn_protocols(["postgresql"])
    if "sslcert" in parameters:
        context.load_cert_chain(parameters["sslcert"], parameters.get("sslkey"), parameters.get("sslpassword", ""))
    if "sslcrl" in parameters:
        context.load_verify_locations(parameters["sslcrl"])
        context.verify_flags |= ssl.VERIFY_CRL_CHECK_CHAIN
    try:
        context.minimum_version = _TLS_VERSIONS[parameters.get("ssl_min_protocol_version", "TLSv1.2")]
        context.maximum_version = _TLS_VERSIONS[parameters.get("ssl_max_protocol_version", "TLSv1.3")]
    except KeyError:
        raise ValueError(f"a TLS version must be one of {', '.join(_TLS_VERSIONS)}") from None
    return context


def _variable(parameter: str) -> str:
    """Returns the environment variable that libpq reads for a parameter, as PGSSLMODE for `sslmode`."""
    return "PG" + parameter.replace("_", "").upper()


def _with_defaults(in_url: Mapping[str, str]) -> dict[str, str]:
    """Returns each security parameter from the first place that has it: the URL, the service file, the environment."""
    service = _service(in_url["service"]) if "service" in in_url else {}
    found = {
        name: in_url.get(name) or service.get(name) or os.environ.get(_variable(name)) for name in SECURITY_PARAMETERS
    }
    return {name: value for name, value in found.items() if value}


def _service(name: str) -> Mapping[str, str]:
    """Returns the parameters in one section of libpq's service file."""
    services = configparser.ConfigParser(interpolation=None)
    try:
        services.read(os.environ.get("PGSERVICEFILE") or Path.home() / ".pg_service.conf")
    except (configparser.Error, UnicodeDecodeError, RuntimeError):
        raise SetupError("The service file for DATABASE_URL cannot be read: correct it, or remove service.") from None
    return services[name] if services.has_section(name) else {}


def _refuse_unenforceable(asked: Mapping[str, str]) -> None:
    for name, harmless in _UNENFORCEABLE.items():
        if name in asked and asked[name] not in harmless:
            raise SetupError(
                f"The PostgreSQL driver cannot enforce {name}: remove it from DATABASE_URL "
                f"(or unset {_variable(name)}), and use sslmode=verify-full to be sure of the server."
            )
    if asked.get("channel_binding", "prefer") not in ("disable", "prefer", "require"):
        raise SetupError("channel_binding in DATABASE_URL must be disable, prefer or require.")


def _has_own_authorities() -> bool:
    """Whether there is a file where asyncpg, like libpq, looks for authorities when `sslrootcert` names none."""
    try:
        return (Path.home() / ".postgresql" / "root.crt").is_file()
    except (OSError, RuntimeError):  # a service's account may have no home that it can read
        return False
