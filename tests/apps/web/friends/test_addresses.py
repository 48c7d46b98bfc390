"""Where the server listens and what it says. Its interfaces are made up, and it is on loopback."""

import socket
from types import SimpleNamespace

import psutil
import pytest

pytest.importorskip("fastapi")

from supertris._apps.web import addresses

# The server asks for every interface, and gets a socket on loopback that claims to be so.
ON_A_NETWORK = """
import socket
from supertris._apps.web import addresses

class Listener(socket.socket):
    def getsockname(self):
        return "0.0.0.0", super().getsockname()[1]

def listen(host, port, listen=addresses.listen):
    assert host == "0.0.0.0"
    return Listener(fileno=listen("127.0.0.1", port).detach())

addresses.listen = listen
addresses._interface_addresses = lambda family: ["192.168.1.20", "172.17.0.1"]
"""


def test_by_default_it_listens_on_loopback_alone(server):
    listening = [each for each in server.process.net_connections() if each.status == "LISTEN"]
    assert [each.laddr.ip for each in listening] == ["127.0.0.1"]
    assert server.ask("/api/friends/addresses").json == {"addresses": []}


def test_lan_prints_an_address_and_its_code_and_still_refuses_strangers(start_server):
    server = start_server(0, "--lan", before=ON_A_NETWORK)
    host, other = f"192.168.1.20:{server.port}", f"172.17.0.1:{server.port}"
    answer = server.ask("/api/friends/addresses", Host=host, Origin=f"http://{host}")
    assert answer.json == {"addresses": [f"http://{host}", f"http://{other}"]}
    assert server.ask("/", Host=f"example.test:{server.port}").status == 403
    assert server.ask("/", Host=host, Origin=f"http://192.168.1.21:{server.port}").status == 403
    printed = server.kill()
    assert server.url.startswith("http://127.0.0.1:")
    assert printed.index(f"http://{host}/") < printed.index("█ ▄▄▄▄▄ █") < printed.index(other)


def test_the_likeliest_address_comes_first(monkeypatch):
    interfaces = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "vEthernet (WSL)": "172.20.0.1",
        "unplugged": "10.0.0.5",
        "unconfigured": "169.254.3.4",
        "wlan0": "192.168.1.20",
    }
    listed = {
        name: [SimpleNamespace(family=socket.AF_INET, address=address)]
        for name, address in interfaces.items()
    }
    stats = {name: SimpleNamespace(isup=name != "unplugged") for name in interfaces}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: listed)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: stats)
    monkeypatch.setattr(socket, "gethostname", lambda: "Attic.home")
    origins = addresses.origins_of("0.0.0.0", "0.0.0.0", 80)
    assert origins.shared == ["http://192.168.1.20", "http://172.17.0.1", "http://172.20.0.1"]
    assert {"http://attic.local", "http://localhost", origins.local} < set(origins.own)


@pytest.mark.parametrize(
    ("host", "bound", "local", "is_shared"),
    [
        ("localhost", "127.0.0.1", "http://127.0.0.1:1", False),
        ("::1", "::1", "http://[::1]:1", False),
        ("attic.test", "192.168.1.20", "http://attic.test:1", True),
    ],
)
def test_a_host_is_reached_at_its_own_address(host, bound, local, is_shared):
    origins = addresses.origins_of(host, bound, 1)
    assert (origins.local, origins.shared) == (local, [local] * is_shared)


def test_a_link_has_a_qr_code(server):
    answer = server.ask("/api/friends/qr?link=http%3A%2F%2F127.0.0.1%2F%23friend%3Dabc")
    assert (answer.headers["content-type"], b"<svg" in answer.json) == ("image/svg+xml", True)
    assert server.ask("/api/friends/qr?link=" + "a" * 301).status == 400
