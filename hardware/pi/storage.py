"""Whether a folder would outlive a power cut."""

from pathlib import Path

# raspi-config's read-only mode is an overlay that keeps every change in memory.
IN_MEMORY = ("tmpfs", "ramfs", "overlay")


def file_system_of(folder: Path, mounts: str) -> str:
    """The type of the file system that holds a folder, given the text of /proc/mounts."""
    folder = folder.resolve()
    found, deepest = "an unknown file system", 0
    for line in mounts.splitlines():
        _, place, kind, *_ = line.split(" ")
        point = Path(place.replace(r"\040", " "))
        # Of two mounts in one place, the later hides the earlier.
        if folder.is_relative_to(point) and len(point.parts) >= deepest:
            found, deepest = kind, len(point.parts)
    return found
