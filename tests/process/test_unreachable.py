"""When Discord cannot be used, the bot ends with one sentence that names the cause."""

import asyncio
import shutil
import ssl
import subprocess

import pytest
from aiohttp import web

from bot.doctor import examine
from bot.settings import Settings


async def test_a_gateway_that_cannot_be_found_gets_a_sentence(new_bot, monkeypatch):
    monkeypatch.setattr("tests.support.standin.server.as_json", lambda address: web.Response(status=503))
    bot = new_bot()
    assert await bot.run() == 1
    assert "Discord's gateway could not be found (HTTP 503" in bot.log.splitlines()[-1]


@pytest.mark.parametrize(("code", "sentence"), [(4004, "rejected DISCORD_TOKEN"), (4011, "for good (code 4011)")])
async def test_a_gateway_that_closes_for_good_gets_a_sentence(discord, new_bot, monkeypatch, code, sentence):
    monkeypatch.setattr(discord.gateway, "_heed", lambda socket, frame: socket.close(code=code))
    bot = new_bot()
    assert await bot.run() == 1
    assert sentence in bot.log.splitlines()[-1]


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl")
async def test_an_untrusted_certificate_is_not_blamed_on_the_network(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    request = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=127.0.0.1"
    subprocess.run(request.split(), check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain("cert.pem", "key.pem")
    async with await asyncio.start_server(lambda _, writer: writer.close(), "127.0.0.1", 0, ssl=context) as server:
        monkeypatch.setattr("discord.http.Route.BASE", f"https://127.0.0.1:{server.sockets[0].getsockname()[1]}")
        settings = Settings(_env_file=None, discord_token="a", database_url="")
        [fault] = [text async for ok, text in examine(settings) if not ok]
    assert "does not trust Discord's certificate (self" in fault
    assert "SSL_CERT_FILE" in fault
