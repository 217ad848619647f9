"""Installs packages from conda-forge into a prefix with py-rattler, for machines that have no conda client."""

import asyncio
import sys
from pathlib import Path

import rattler


async def install(prefix: Path, packages: list[str]) -> None:
    records = await rattler.solve(["conda-forge"], packages, virtual_packages=rattler.VirtualPackage.detect())
    await rattler.install(records, prefix, show_progress=False)


if __name__ == "__main__":
    asyncio.run(install(Path(sys.argv[1]), sys.argv[2:]))
