"""Creates a conda environment with py-rattler, for machines that have Python but no conda client."""

import asyncio
import sys
from pathlib import Path

import rattler
import yaml  # type: ignore[import-untyped]


async def create(specification: Path, prefix: Path) -> None:
    environment = yaml.safe_load(specification.read_text())
    records = await rattler.solve(
        environment["channels"], environment["dependencies"], virtual_packages=rattler.VirtualPackage.detect()
    )
    await rattler.install(records, prefix, show_progress=False)


if __name__ == "__main__":
    asyncio.run(create(Path(sys.argv[1]), Path(sys.argv[2])))
