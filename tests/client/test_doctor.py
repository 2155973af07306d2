from subprocess import CompletedProcess
from types import SimpleNamespace

import pytest

from stirfry.client.cli import main
from stirfry.client.net import doctor, errors
from stirfry.client.net.link import Disconnected
from stirfry.protocol.framing import encode
from stirfry.protocol.messages import Refused
from stirfry.server.store.certificate import identity
from tests.client.scripted import closed_port, one_call
from tests.host_process import Peer, headless


@pytest.fixture
def run(capsys):
    def run(*args):
        return CompletedProcess(args, main.run(args), *capsys.readouterr())

    return run


def test_a_table_is_found_well_and_no_seat_is_taken(run):
    with headless() as host:
        result = run("doctor", f"stirfry join 127.0.0.1:{host.port}")
        peer = Peer(host.port, name="Ana")
        assert len(peer.expect("update")["view"]["players"]) == 1
        peer.close()
    assert (result.returncode, result.stderr) == (0, "")
    assert f"Join it with: stirfry join 127.0.0.1:{host.port}" in result.stdout


def test_a_failure_is_one_line_with_its_remedy(run):
    with closed_port() as address:
        result = run("doctor", str(address))
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "No table is open" in result.stderr and "this very computer" in result.stdout


def test_a_mistyped_address_is_wrong_usage(run):
    result = run("doctor", "10.0.0")
    assert result.returncode == 2 and "four numbers" in result.stderr


@pytest.mark.anyio
async def test_without_an_address_it_looks_at_this_computer():
    lines = []
    await doctor.examine(None, [], lines.append)
    assert "on no network" in lines[1] and "Discovery is off" in lines[2]


@pytest.mark.anyio
async def test_another_version_is_named(home):
    answer = encode(Refused("version", "", (7,)))
    with (
        one_call(lambda sock: sock.sendall(answer), identity(home)[0]) as address,
        pytest.raises(Disconnected, match="speaks version 7 and you speak 1"),
    ):
        await doctor.examine(address, [], lambda line: None)


@pytest.mark.anyio
async def test_on_macos_silence_names_the_local_network_permission(monkeypatch):
    async def hear_nothing(on_change):
        pass

    lines = []
    monkeypatch.setattr(doctor, "browse", hear_nothing)
    monkeypatch.setattr(errors, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setenv("TERM_PROGRAM", "iTerm.app")
    await doctor.examine(None, ["10.0.0.5"], lines.append)
    assert "No table is heard" in lines[2] and "Local Network" in lines[3]
