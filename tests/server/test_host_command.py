"""`stirfry host --headless` as a real process."""

import http.client
import re
import signal
import socket
import ssl
import sys
import urllib.request
from contextlib import closing
from pathlib import Path

import pytest

from stirfry.client.cli import main
from stirfry.server.store.journal import read
from tests.host_process import WAIT_LIMIT, Peer, headless

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


def dealt(host):
    """Two players, the active one first, and their views."""
    peers = []
    for name in ("Ana", "Bo"):
        peers.append(Peer(host.port, name=name))
        peers[-1].token = peers[-1].expect("welcome")["token"]
    for peer in peers:
        peer.view = peer.expect("update", phase="act")["view"]
    return sorted(peers, key=lambda peer: peer.view["seat"] != peer.view["active"])


def open_window(chef, other):
    chef.send("discard_pair", rev=chef.view["rev"], cards=chef.view["hand"][:2])
    return other.expect("update", phase="taste")["view"]


def test_the_flags_reach_the_table_and_a_seed_fixes_the_deal():
    flags = "--players 2 --seed 7 --window 60 --target 20 --variant bullseye --variant empty-pantry"
    views = []
    for _ in range(2):
        with headless(*flags.split()) as host:
            assert host.first_line == f"listening on 127.0.0.1:{host.port}\n"
            views.append(open_window(*dealt(host)))
    assert 59_000 < views[0]["window"].pop("ms_left") <= views[1]["window"].pop("ms_left") + 1000
    assert views[0] == views[1]
    assert (views[0]["target"], views[0]["variants"]) == (20, ["bullseye", "empty-pantry"])


@posix
@pytest.mark.parametrize(
    "stop", [signal.SIGINT, pytest.param(signal.SIGTERM, marks=pytest.mark.slow)]
)
def test_a_signal_during_a_window_tells_the_guests_and_the_game_can_be_resumed(stop, capsys):
    with headless("--players", "2", "--window", "600") as host:
        chef, other = dealt(host)
        before = open_window(chef, other)
        host.send_signal(stop)
        assert other.expect("refused")["code"] == "closed"
        assert (host.wait(WAIT_LIMIT), host.stderr.read()) == (0, "")
    with headless() as plain:
        assert "stirfry host --resume" in plain.stderr.readline()
    with headless("--resume", port=None) as again:
        assert again.port == host.port
        view = Peer(again.port, name="x", token=other.token).expect("update")["view"]
        assert (view["hand"], view["phase"]) == (before["hand"], "taste")
        assert main.run(["host", "--headless", "--resume"]) == 1
        assert "already running" in capsys.readouterr().err


def test_a_damaged_save_beside_junk_resumes_and_says_so(home):
    with headless("--players", "2", "--web", "--web-port", "0") as host:
        port = web_port(host)
        chef, _ = dealt(host)
        host.kill()
    (journal,) = home.glob("tables/*.journal")
    journal.write_bytes(damaged := journal.read_bytes() + b"x" * 34)
    (home / "tables/notes.journal").write_text("milk, eggs", encoding="utf-8")
    with socket.create_server(("127.0.0.1", port)), headless("--resume") as again:
        _, _, resumed, junk, damage, page = (again.stdout.readline() for _ in range(6))
        view = Peer(again.port, name="x", token=chef.token).expect("update")["view"]
    assert view["hand"] == chef.view["hand"]
    name = view["players"][view["active"]]["name"]
    assert re.fullmatch(rf"Resumed: Ana, Bo; [-\d :]+; turn 1, {name} to play\.\n", resumed)
    assert "notes.journal cannot be resumed" in junk
    assert Path(damage.split("kept as ")[1].rstrip(".\n")).read_bytes() == damaged
    assert page.startswith(f"Port {port} was taken: the page for phones is now on port ")


def test_a_table_with_a_password_and_bots_follows_its_flags_and_speaks_only_tls_1_3(home):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    context.maximum_version = ssl.TLSVersion.TLSv1_2
    flags = "--password wok --match 3 --bots 1 --bot-level sharp --bot-pace quick --no-bot-talk"
    with headless(*flags.split()) as host:
        with pytest.raises(OSError):
            urllib.request.urlopen(f"https://127.0.0.1:{host.port}", context=context)
        assert Peer(host.port, name="Ana").expect("refused")["code"] == "password"
        update = Peer(host.port, name="Ana", password="wok").expect("update")
        (journal,) = home.glob("tables/*.journal")
        assert read(journal).saved.setup.slow_password.startswith("scrypt:")
    settings = update["room"]["settings"]
    assert (settings["match"], settings["pace"], settings["talk"]) == (3, "quick", False)
    assert update["view"]["players"][0]["bot"] == "sharp"


def web_port(host):
    return int(host.stdout.readline().removeprefix("web on http://127.0.0.1:").rstrip("/\n"))


def is_served(port, name):
    with closing(http.client.HTTPConnection("127.0.0.1", port, WAIT_LIMIT)) as browser:
        browser.request("GET", "/", headers={"Host": f"{name}:{port}"})
        return browser.getresponse().status == 200


def test_web_names_outlast_switching_the_page_off_and_a_resume_which_may_add_more():
    names = ["laptop.fritz.box", "xn--kche-0ra.example", "laptop.tail1234.ts.net"]
    flags = "--web-port 0 --web-name Laptop.Fritz.Box. --web-name küche.example"
    with headless(*flags.split()) as host:
        port = web_port(host)
        ana = Peer(host.port, name="Ana")
        for on in (False, True):
            ana.send("switch_web", on=on)
            while (room := ana.expect("update").get("room")) is None or ("web_port" in room) != on:
                pass
        assert room["web_port"] == port
        assert [is_served(port, name) for name in names] == [True, True, False]
        host.kill()
    with headless("--resume", "--web-name", names[2]) as again:
        port = web_port(again)
        assert all(is_served(port, name) for name in names)
        assert not is_served(port, "other.example")


@pytest.mark.parametrize(
    ("args", "code", "says"),
    [
        ("--target 3", 2, "from 4"),
        ("--window 0", 2, "from 0.01"),
        ("--turn-time 0.00001", 2, "from 0.01"),
        ("--window nan", 2, "from 0.01"),
        ("--bot-delay -1", 2, "--bot-delay"),
        ("--variant bullseye --variant close-the-kitchen", 2, "Choose one"),
        ("--variant tofu", 2, "bullseye"),
        ("--players 6", 2, "--players"),
        ("--web-name http://laptop.fritz.box/", 2, "the name alone"),
        ("--web-name laptop.fritz.box:18080", 2, "the name alone"),
        ("--web-name 100.64.0.7", 2, "not an IP address"),
        ("--web-name [fd00::5]", 2, "not an IP address"),
        ("--web-name *.ts.net", 2, "'*.ts.net' is not a computer's name"),
        ("--web-name laptop..box", 2, "is not a computer's name"),
        ("--web-name=", 2, "is not a computer's name"),
        ("--resume", 1, "no saved table"),
        ("--resume nowhere.journal", 1, "Cannot read"),
        ("--bind 203.0.113.7", 1, "not an address of this machine"),
    ],
)
def test_a_mistake_gets_one_line(capsys, args, code, says):
    returned, (out, err) = main.run(["host", "--headless", *args.split()]), capsys.readouterr()
    assert (returned, out, err.count("\n")) == (code, "", 1)
    assert says in err


def test_a_closed_table_leaves_no_journal_unless_it_has_a_game_or_was_named(home, tmp_path):
    named = tmp_path / "mine.journal"
    with headless() as host:
        (journal,) = home.glob("tables/*.journal")
        named.write_bytes(journal.read_bytes())
        Peer(host.port).send("close", key=read(journal)[0].setup.key)
        assert host.wait(WAIT_LIMIT) == 0
    assert list(home.glob("tables/*")) == []
    with headless("--resume", str(named)):
        pass
    assert named.exists()
