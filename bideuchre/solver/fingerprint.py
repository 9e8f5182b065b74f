"""What ties a compiled core to its source. The build runs this file too, so it imports no more."""

import hashlib
from pathlib import Path


def fingerprint(core: Path) -> str:
    sources = sorted(path for path in core.glob("*") if path.suffix in (".py", ".pxd"))
    return hashlib.sha256(b"\0".join(path.read_bytes() for path in sources)).hexdigest()
