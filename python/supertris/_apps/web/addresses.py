"""Where the server listens, and the addresses by which browsers reach it there."""

import errno
import os
import re
import socket
from dataclasses import dataclass
from ipaddress import ip_address

import psutil

from supertris._apps.web.guards import as_origin

LOOPBACK = "127.0.0.1"
EVERY_INTERFACE = "0.0.0.0"
_LAST_PORT = 65_535
# Containers, virtual machines and tunnels have interfaces too, which a phone seldom reaches.
_VIRTUAL_INTERFACES = (
    "br-", "bridge", "docker", "lxc", "lxd", "tap", "tun", "utun", "vbox", "veth", "virbr",
    "virtualbox", "vmnet", "vmware", "wg",
)  # fmt: skip


@dataclass(frozen=True)
class Origins:
    local: str  # For a browser on this machine.
    shared: list[str]  # For other devices, the likeliest first.
    own: list[str]  # Those, and this machine's other names.


def listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= _LAST_PORT:
        raise ValueError(f"--port must be from 0 to {_LAST_PORT}")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    not_here = f"--host takes an address or a name of this machine, not {host!r}"
    try:
        _origin(host, port)
        *_, address = socket.getaddrinfo(host, port, family, socket.SOCK_STREAM)[0]
    except (ValueError, socket.gaierror):
        raise ValueError(not_here) from None
    try:
        listener = socket.create_server(
            address, family=family, backlog=1024, dualstack_ipv6=address[0] == "::"
        )
    except OSError as error:
        if error.errno == errno.EADDRNOTAVAIL:
            raise ValueError(not_here) from None
        is_busy = error.errno == errno.EADDRINUSE
        cause = "it is already in use" if is_busy else os.strerror(error.errno or 0).lower()
        raise ValueError(
            f"cannot listen on port {port}: {cause}. Choose another with --port"
        ) from None
    # Connections inherit this. Without it, each small answer waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def origins_of(host: str, bound: str, port: int) -> Origins:
    """`host` is what the user asked for, and `bound` the address that it stands for."""
    address = ip_address(bound)
    if address.is_unspecified:
        name = socket.gethostname().partition(".")[0]
        local, shared = LOOPBACK, _interface_addresses(socket.AF_INET)
        others = ["localhost"]
        if re.fullmatch(r"[\w-]+", name, re.ASCII):
            others += [name, f"{name}.local"]
        if address.version == 6:
            shared += _interface_addresses(socket.AF_INET6)
            others.append("::1")
    elif address.is_loopback:
        local, shared, others = bound, [], ["localhost", host]
    else:
        local, shared, others = host, [host], [bound]
    return Origins(
        _origin(local, port),
        [_origin(each, port) for each in shared],
        [_origin(each, port) for each in (local, *shared, *others)],
    )


def _interface_addresses(family: socket.AddressFamily) -> list[str]:
    running = {name for name, status in psutil.net_if_stats().items() if status.isup}
    found = [
        (name.lower().startswith(_VIRTUAL_INTERFACES), ip_address(each.address))
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in running and each.family == family
    ]
    found.sort(key=lambda entry: (entry[0], not entry[1].is_private))
    return [str(each) for _, each in found if not (each.is_loopback or each.is_link_local)]


def _origin(host: str, port: int) -> str:
    return as_origin(f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}")
