"""The released client plays and watches at this host, through all that has been added since.

It comes from an archive, so that the test needs no history:

    git archive --prefix=stirfry/ 4f0cdac client protocol ':!client/web' ':!client/cli' ':!*.po'
"""

import os
import subprocess
import sys
import tarfile
from pathlib import Path

from tests import host_process

HERE = Path(__file__).parent
ARCHIVE = HERE.parent / "data/released/client-4f0cdac.tar.xz"
# The real host, but that it waits one second for the absent and not thirty.
IMPATIENT_HOST = """
from stirfry.client.cli.main import main
from stirfry.server.table import ownership
ownership.GRACE = 1.0
main()
"""


def test_the_released_client_has_a_whole_evening_at_this_host(tmp_path, monkeypatch):
    with tarfile.open(ARCHIVE) as archive:
        for member in filter(tarfile.TarInfo.isfile, archive):
            (path := tmp_path / member.name).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(archive.extractfile(member).read())
    monkeypatch.setattr(host_process, "STIRFRY", [sys.executable, "-c", IMPATIENT_HOST])
    with host_process.headless("--bot-delay", "0", "--seed", "1") as host:
        clients = subprocess.run(
            [sys.executable, "-P", HERE / "released_evening.py", str(host.port)],
            env=os.environ | {"PYTHONPATH": str(tmp_path)},
            capture_output=True,
            encoding="utf-8",
            timeout=170,
        )
        host.terminate()
        assert clients.stdout.endswith("The evening is over.\n"), clients.stderr
        assert host.stderr.read() == ""
