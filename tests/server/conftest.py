import pytest

from gomoku_app.server.host import Host
from gomoku_app.server.limits import HostLimits
from tests.support.hosting import Door


@pytest.fixture
async def hosting(home):
    """Starts a host in this process, on loopback. Its visitors' processes are real ones."""
    opened = []

    async def start(authorized_keys=None, is_open=True, **limits):
        host = Host(
            home / "server", HostLimits(**limits), authorized_keys, is_open and not authorized_keys
        )
        opened.append(Door(await host.listen("127.0.0.1", 0), host))
        return opened[-1]

    yield start
    for door in opened:
        door.drop_all()
        await door.host.close()
