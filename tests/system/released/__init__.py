"""Earlier releases, from archives, so that the tests need no history. Each was made with:

    git archive --prefix=stirfry/ COMMIT client protocol server ':!client/web' ':!*.po' | xz -9e

Release 1.0 is commit 4f0cdac, and 1.1 is f8ccbf3. The other files in this folder are scripts that
run with a release's code in place of today's.
"""

import os
import sys
import tarfile
from pathlib import Path

HERE = Path(__file__).parent
ARCHIVES = HERE.parent.parent / "data/released"


def unpack(release, folder):
    with tarfile.open(ARCHIVES / f"stirfry-{release}.tar.xz") as archive:
        for member in filter(tarfile.TarInfo.isfile, archive):
            (path := folder / member.name).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(archive.extractfile(member).read())
    return folder


def script(name, *args):
    return [sys.executable, "-P", HERE / name, *map(str, args)]


def environment(folder, home):
    """For a process that runs the release in `folder`, as if on a computer of its own."""
    return os.environ | {"PYTHONPATH": str(folder), "STIRFRY_HOME": str(home)}
