"""A board: a folder with board.toml, pins.lpf and a top module."""

import re
import tomllib
from dataclasses import dataclass, field, fields, replace
from pathlib import Path

from design import Design
from process import FlowError
from synthesis import Area

BOARDS = Path(__file__).resolve().with_name("boards")
SHARED = [
    BOARDS.with_name("ecp5") / name
    for name in ("EHXPLLL.sv", "weft_ecp5_pll_pkg.sv", "weft_ecp5_system.sv")
]
KEYS = {
    "title": str,
    "top": str,
    "device": str,
    "package": str,
    "speed": int,
    "loader": str,
    "config": str,
}


def board_names() -> list[str]:
    return sorted(file.parent.name for file in BOARDS.glob("*/board.toml"))


@dataclass(frozen=True)
class Board:
    folder: Path
    title: str
    top: str
    device: str
    package: str
    speed: int
    loader: str
    config: str
    budget: dict[str, int] = field(default_factory=dict)  # The most of each field of Area.

    @staticmethod
    def load(name_or_folder: str) -> "Board":
        named = name_or_folder in board_names()
        file = (BOARDS / name_or_folder if named else Path(name_or_folder).resolve()) / "board.toml"
        if not file.is_file():
            raise FlowError(
                f"no board '{name_or_folder}': give one of {', '.join(board_names())}, "
                "or a folder with a board.toml"
            )
        try:
            table = tomllib.loads(file.read_text(encoding="utf-8-sig"))
        except ValueError as error:
            raise FlowError(f"{file}: {error}") from None
        for key in table.keys() - {*KEYS, "budget"}:
            raise FlowError(f"{file}: unknown key '{key}': the keys are {', '.join(KEYS)}, budget")
        for key, kind in KEYS.items():
            if type(table.get(key)) is not kind:
                raise FlowError(f"{file}: {key} must be a {'string' if kind is str else 'number'}")
        if not re.fullmatch(r"[A-Za-z_]\w*", table["top"], re.ASCII):
            raise FlowError(f"{file}: top must be the name of a module")
        if not re.fullmatch(r"(um-|um5g-)?85k", table["device"]):
            raise FlowError(f"{file}: device must be 85k, um-85k or um5g-85k; no other holds Weft")
        budget, resources = table.get("budget", {}), [f.name for f in fields(Area)]
        if not isinstance(budget, dict) or any(
            key not in resources or type(most) is not int for key, most in budget.items()
        ):
            raise FlowError(f"{file}: budget must be a table of numbers for {', '.join(resources)}")
        return Board(file.parent, **table)

    @property
    def name(self) -> str:
        return self.folder.name

    def pins(self) -> bytes:
        return (self.folder / "pins.lpf").read_bytes()

    def device_options(self) -> list[str]:
        return [f"--{self.device}", f"--package={self.package}", f"--speed={self.speed}"]

    def around(self, machine: Design, mhz: float, baud: int) -> Design:
        return replace(
            machine,
            parameters=[f"ClockHz={round(mhz * 1e6)}", f"Baud={baud}"],
            more_files=[*SHARED, *sorted(self.folder.glob("*.sv"))],
        )
