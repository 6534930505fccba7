import http.client
import socket

import pytest
from bench import write_game
from click.testing import CliRunner
from rulewright.cli import commands
from rulewright.workbench.server import listening
from served import serving

SOCKET = "/_nicegui_ws/socket.io/?EIO=4&transport=websocket"
UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "dGhlIHNhbXBsZSBub25jZQ==",
}


def status_of(server, path, headers):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=120)
    try:
        connection.request("GET", path, headers=headers)
        return connection.getresponse().status
    finally:
        connection.close()


def test_only_its_own_pages_are_answered(tmp_path):
    with serving(write_game(tmp_path), ".") as server:
        own, named = f"127.0.0.1:{server.port}", f"localhost:{server.port}"
        for headers in ({}, {"Origin": f"http://{own}"}, {"Host": named, "Origin": f"http://{named}"}):
            assert status_of(server, "/", headers) == 200
            assert status_of(server, SOCKET, UPGRADE | headers) == 101
        for headers in (
            {"Host": f"elsewhere.test:{server.port}"},
            {"Host": f"elsewhere.test:{server.port}", "Origin": f"http://elsewhere.test:{server.port}"},
            {"Host": f"localhost.elsewhere.test:{server.port}"},
            {"Origin": "http://elsewhere.test"},
            {"Origin": "http://127.0.0.1:1"},
            {"Origin": "null"},
        ):
            assert status_of(server, "/", headers) == 403, headers
            assert status_of(server, SOCKET, UPGRADE | headers) == 403, headers
        assert status_of(server, "/ruleset.yaml", {}) == 404


def test_it_listens_on_loopback_and_says_when_the_port_is_taken(tmp_path):
    with listening(0) as listener:
        address, port = listener.getsockname()
        assert (listener.family, address) == (socket.AF_INET, "127.0.0.1")
        refused = CliRunner().invoke(commands, ["serve", str(write_game(tmp_path)), "--port", str(port)])
    assert refused.exit_code == 2
    assert f"Port {port} cannot be used" in refused.output


@pytest.mark.parametrize(
    ("path", "said"), [(".", "There are no rules in"), ("nowhere", "neither a path nor a bundled ruleset")]
)
def test_a_path_without_rules_is_refused(path, said, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    refused = CliRunner().invoke(commands, ["serve", path])
    assert refused.exit_code == 2
    assert said in refused.output
