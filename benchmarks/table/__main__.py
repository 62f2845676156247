import os
import platform
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from platformdirs import user_cache_path

from benchmarks.table.parts import PARTS, Job

_SIZES = {
    "small": (100, (10_000,), 300),
    "large": (300, (10_000, 1_000_000), 3_000),
    "full": (1000, (10_000, 1_000_000), 100_000),
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--size", type=click.Choice(list(_SIZES)), default="small", show_default=True)
@click.option(
    "--folder",
    type=click.Path(file_okay=False, path_type=Path),
    default=user_cache_path("feltwork", appauthor=False) / "benchmark",
    show_default=True,
    help="Where stores are built and kept. Its disk is the one that is measured.",
)
def main(parts: tuple[str, ...], size: str, folder: Path) -> None:
    """Measure the table against its targets. With no parts named, all of them are run."""
    os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed table starts from bytecode.
    folder.mkdir(parents=True, exist_ok=True)
    click.echo(
        f"{platform.machine()}, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}, Python "
        f"{platform.python_version()}, {os.environ['SDL_VIDEODRIVER']} video, stores in {folder}"
    )
    for name in parts or PARTS:
        with TemporaryDirectory(dir=folder) as scratch:
            PARTS[name](Job(Path(scratch), folder, *_SIZES[size]))


if __name__ == "__main__":
    main()
