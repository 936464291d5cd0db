"""A machine's sources and parameters."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from process import FlowError

INCLUDE_FOLDER = "+incdir+"
COMMENT = re.compile(r"(^|\s)//.*", re.MULTILINE)


def listed_files(sources: Path) -> list[Path]:
    """Every header (.svh) and then every file of a command file, in order."""
    if not sources.is_file():
        raise FlowError(f"{sources} does not exist")
    try:
        text = sources.read_text(encoding="utf-8-sig")
    except UnicodeError:
        raise FlowError(f"{sources} is not UTF-8 text") from None
    paths: list[Path] = []
    for line in filter(None, map(str.strip, COMMENT.sub("", text).splitlines())):
        path = sources.parent / line.removeprefix(INCLUDE_FOLDER)
        paths += sorted(path.glob("*.svh")) if line.startswith(INCLUDE_FOLDER) else [path]
    return paths


@dataclass(frozen=True)
class Design:
    sources: Path  # Include folders, then the files in order. Paths count from its own folder.
    lanes: int
    vlen: int
    memory_bytes: int
    parameters: Sequence[str] = ()  # NAME=VALUE, for the top module.
    more_files: Sequence[Path] = ()
    options: Mapping[str, int] = field(default_factory=dict)  # The other macros.

    def __str__(self) -> str:
        lanes = f"{self.lanes} lane{'s' * (self.lanes > 1)}"
        return f"{lanes}, VLEN {self.vlen}, {self.memory_bytes // 1024:,} KiB"

    def macros(self) -> dict[str, int]:
        return {
            "WEFT_LANES": self.lanes,
            "WEFT_VLEN": self.vlen,
            "WEFT_MEMORY_BYTES": self.memory_bytes,
            **self.options,
        }

    def read(self) -> dict[str, bytes]:
        """The listed files and the further ones, by name."""
        files: dict[str, bytes] = {}
        for path in [*listed_files(self.sources), *self.more_files]:
            if path.name in files:
                raise FlowError(f"two sources are named {path.name}: rename {path}")
            files[path.name] = path.read_bytes()
        return files

    def yosys_input(self, top: str, options: str = "") -> tuple[dict[str, bytes], str]:
        """The files that Yosys needs in its folder, and the command that reads them.

        It reads copies, so that neither the checkout's path nor a later edit changes its result.
        """
        files = {f"rtl/{name}": text for name, text in self.read().items()}
        listing = "".join(f'"{name}"\n' for name in files if not name.endswith(".svh"))
        command = [
            f"read_slang --top {top} --single-unit --ignore-assertions -I rtl -f sources.f",
            "--threads 1",  # WebAssembly has no others.
            *(f"-D {name}={value}" for name, value in self.macros().items()),
            *(f"-G {parameter}" for parameter in self.parameters),
            options,
        ]
        return files | {"sources.f": listing.encode()}, " ".join(command)


def write_files(files: dict[str, bytes], folder: Path) -> None:
    for name, contents in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(contents)
