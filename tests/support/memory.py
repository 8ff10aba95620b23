"""How much memory a running command holds, for the benchmarks."""

from pathlib import Path


def family_memory(process: int) -> int:
    """Bytes held by a process and its children, with shared pages counted once."""
    try:
        rollup = Path(f"/proc/{process}/smaps_rollup").read_text()
        lists = [path.read_text() for path in Path(f"/proc/{process}/task").glob("*/children")]
        own = int(rollup.split("Pss:")[1].split()[0]) * 1024
    except (OSError, IndexError):
        return 0
    return own + sum(family_memory(int(child)) for child in " ".join(lists).split())
