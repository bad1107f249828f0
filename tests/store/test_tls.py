"""The security that DATABASE_URL asks for is enforced or refused. The TLS server is the test's own, on loopback."""

import asyncio
import shutil
import ssl
import subprocess
from contextlib import suppress

import pytest

from bot.errors import SetupError
from bot.store.database import Database
from bot.store.migrate import is_current
from bot.store.url import database_url

REQUEST_TLS = bytes.fromhex("0000000804d2162f")
CA_CONFIG = """
[ca]
default_ca = ours
[ours]
database = index.txt
default_md = sha256
default_crl_days = 2
"""


@pytest.fixture(autouse=True)
def no_settings_of_the_developer(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    for name in ("PGSSLMODE", "PGSSLROOTCERT", "PGCHANNELBINDING", "PGSERVICE", "PGSERVICEFILE"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(scope="module")
def certificates(tmp_path_factory):
    """A folder with an authority, the certificates that it signed, and a list that revokes the one named `revoked`."""
    if not shutil.which("openssl"):
        pytest.skip("needs openssl")
    folder = tmp_path_factory.mktemp("certificates")

    def openssl(command):
        subprocess.run(["openssl", *command.split()], cwd=folder, check=True, capture_output=True)

    def issue(name, options):
        key = f"-newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout {name}.key"
        openssl(f"req -x509 {key} -out {name}.pem -days 2 -subj /CN={name} {options}")

    issue("ca", "-addext keyUsage=keyCertSign,cRLSign")
    issue("impostor", "-addext subjectAltName=IP:127.0.0.1")
    signed = "-CA ca.pem -CAkey ca.key -addext basicConstraints=CA:FALSE -addext subjectAltName="
    for name in ("genuine", "revoked", "client"):
        issue(name, signed + "IP:127.0.0.1")
    issue("misnamed", signed + "DNS:other.example")
    (folder / "ca.cnf").write_text(CA_CONFIG)
    (folder / "index.txt").touch()
    openssl("ca -config ca.cnf -cert ca.pem -keyfile ca.key -revoke revoked.pem")
    openssl("ca -config ca.cnf -cert ca.pem -keyfile ca.key -gencrl -out revoked.crl")
    return folder


@pytest.fixture
def log_in(certificates, monkeypatch):
    """Connects to a server that shows the named certificate, or has no TLS. It stops after PostgreSQL's first message.

    Returns the sentence that the bot ended with, and whether it had trusted the server with its user name.
    """
    monkeypatch.chdir(certificates)
    monkeypatch.setenv("SSL_CERT_FILE", str(certificates / "ca.pem"))  # OpenSSL's way to name the system's authorities

    async def log_in(certificate, query, *, wants_client_certificate=False):
        context, heard = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), []
        context.maximum_version = ssl.TLSVersion.TLSv1_2
        if certificate:
            context.load_cert_chain(f"{certificate}.pem", f"{certificate}.key")
        if wants_client_certificate:
            context.load_verify_locations("ca.pem")
            context.verify_mode = ssl.CERT_REQUIRED

        async def answer(reader, writer):
            with suppress(OSError):
                message = await reader.read(1000)
                if message == REQUEST_TLS:
                    writer.write(b"S" if certificate else b"N")
                    if certificate:
                        await writer.start_tls(context)
                    message = await reader.read(1000)
                heard.append(message)
            writer.transport.abort()

        async with await asyncio.start_server(answer, "127.0.0.1", 0) as server:
            db = Database(f"postgres://sergeant:secret@127.0.0.1:{server.sockets[0].getsockname()[1]}/game?{query}")
            with pytest.raises(SetupError) as raised:
                await is_current(db)
            await db.close()
        return str(raised.value), any(b"sergeant" in message for message in heard)

    return log_in


@pytest.mark.parametrize(
    "query",
    [
        "sslmode=require&channel_binding=require",  # Neon's
        "channel_binding=require",
        "channel_binding=require&sslmode=verify-ca&sslrootcert=ca.pem",
        "sslrootcert=system",
        "sslmode=require&sslrootcert=ca.pem&ssl=verify-full",
    ],
)
@pytest.mark.parametrize("certificate", ["genuine", "impostor", "misnamed", None])
async def test_only_a_server_with_the_right_certificate_is_trusted(log_in, query, certificate):
    sentence, trusted = await log_in(certificate, query)
    assert trusted == (certificate == "genuine")
    assert ("certificate was not accepted" in sentence) == (certificate in ("impostor", "misnamed"))
    assert "secret" not in sentence


@pytest.mark.parametrize("query", ["sslmode=require", "sslmode=require&channel_binding=prefer", ""])
async def test_a_self_signed_certificate_serves_when_no_check_is_asked_for(log_in, query):
    assert (await log_in("impostor", query))[1]


@pytest.mark.parametrize(
    ("query", "bad"),
    [
        ("sslrootcert=ca.pem", "impostor"),
        ("sslrootcert=ca.pem", None),
        ("sslrootcert=ca.pem&sslmode=prefer", "impostor"),
        ("sslrootcert=ca.pem&sslcrl=revoked.crl", "revoked"),
        ("sslrootcert=system&sslcrl=revoked.crl", "revoked"),
        ("sslmode=require&sslcrl=revoked.crl", "revoked"),
        ("sslmode=prefer&ssl=true", None),
    ],
)
async def test_a_check_is_made_whatever_sslmode_says(log_in, query, bad):
    assert (await log_in("genuine", query))[1]
    assert not (await log_in(bad, query))[1]


async def test_the_systems_authorities_go_with_the_other_tls_parameters(log_in):
    query = "sslrootcert=system&sslcert=client.pem&sslkey=client.key"
    assert (await log_in("genuine", query, wants_client_certificate=True))[1]
    assert (await log_in("genuine", "sslrootcert=system&ssl_min_protocol_version=TLSv1.2"))[1]
    assert not (await log_in("genuine", "sslrootcert=system&ssl_min_protocol_version=TLSv1.3"))[1]
    assert "TLSv1.3" in (await log_in("genuine", "sslrootcert=system&ssl_min_protocol_version=new"))[0]


async def test_libpqs_variables_count_as_parameters(log_in, monkeypatch):
    monkeypatch.setenv("PGCHANNELBINDING", "require")
    assert not (await log_in("impostor", "sslmode=require"))[1]
    assert (await log_in("impostor", "channel_binding=disable"))[1]
    monkeypatch.setenv("PGREQUIREAUTH", "scram-sha-256")
    with pytest.raises(SetupError, match="PGREQUIREAUTH"):
        database_url("postgres://u@127.0.0.1/db")


async def test_a_service_file_counts_too(log_in, tmp_path):
    (tmp_path / ".pg_service.conf").write_text("[bound]\nchannel_binding=require\n[peer]\nrequirepeer=postgres\n")
    assert not (await log_in("impostor", "service=bound"))[1]
    with pytest.raises(SetupError, match="requirepeer"):
        database_url("postgres://u@127.0.0.1/db?service=peer")


@pytest.mark.parametrize(
    "query",
    [
        "require_auth=scram-sha-256",
        "gssencmode=require",
        "requirepeer=postgres",
        "sslcertmode=require",
        "sslcertmode=disable",
        "sslcrldir=crls",
        "sslsni=0",
        "min_protocol_version=3.2",
        "channel_binding=required",
        "channel_binding=require&sslmode=disable",
        "channel_binding=require&host=/run/postgresql",
        "sslrootcert=system&sslmode=disable",
    ],
)
def test_what_cannot_be_enforced_is_refused_by_name(query):
    with pytest.raises(SetupError, match=query.split("=")[0]):
        database_url(f"postgres://u:secret@127.0.0.1/db?{query}")


def test_values_that_demand_nothing_are_accepted():
    query = "gssencmode=disable&sslcertmode=allow&sslsni=1&channel_binding=prefer&min_protocol_version=3.0"
    assert database_url(f"postgres://u@127.0.0.1/db?{query}").query == {}


@pytest.mark.parametrize("url", ["sqlite+pysqlcipher://:secret@/a.db", "sqlite:///a.db?key=secret"])
def test_an_encrypted_sqlite_file_is_refused(url):
    with pytest.raises(SetupError, match="cannot encrypt") as raised:
        database_url(url)
    assert "secret" not in str(raised.value)
