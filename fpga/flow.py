"""`weft fpga`: its arguments, and its exit codes."""

import argparse
import json
import signal
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn, TypeVar

import bitstream
import export as exporter
import xilinx as xc7
from board import Board, board_names
from design import Design
from process import FlowError
from tools import Tools

FAILED = 1
BAD_ARGUMENTS = 125  # As for weft's other commands.
DEFAULT_CONFIG = "ulx3s"  # The others have more memory than most FPGAs.

Number = TypeVar("Number", int, float)


class BadArguments(Exception):
    """A fault of the arguments that the parser cannot see."""


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(BAD_ARGUMENTS, f"{self.prog}: {message}\nRun with --help for more information.\n")


def between(kind: Callable[[str], Number], low: Number, high: Number) -> Callable[[str], Number]:
    def number(text: str) -> Number:
        if not low <= kind(text) <= high:
            raise argparse.ArgumentTypeError(f"{text} is not from {low} to {high}")
        return kind(text)

    return number


def home(args: argparse.Namespace) -> Path:
    return Path(args.build).resolve() / "fpga"


def weft(args: argparse.Namespace) -> Path:
    return Path(args.weft or args.build / "bin/weft")


def tools(args: argparse.Namespace) -> Tools:
    folder = (args.tools or (args.cache or args.build) / "fpga/tools").resolve()
    return Tools(folder, allow_wasm=True, programs=weft(args).parent)


def machine(args: argparse.Namespace, config: str) -> Design:
    settings = [f"--set={setting}" for setting in args.set]
    command = [str(weft(args)), "config", "--macros", f"--config={config}", *settings]
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
    if done.returncode != 0:
        sys.exit(BAD_ARGUMENTS)
    definitions = (line.split("=") for line in done.stdout.split())
    macros = {name: int(value) for name, value in definitions}
    lanes, vlen, memory = (macros.pop(f"WEFT_{name}") for name in ("LANES", "VLEN", "MEMORY_BYTES"))
    sources = args.sources or weft(args).parent / "../share/weft/rtl/sources.f"
    return Design(sources, lanes, vlen, memory, options=macros)


def check_link(args: argparse.Namespace) -> None:
    """The RTL refuses these too, but only once a tool reads it."""
    if args.baud not in (115_200, 921_600) and args.baud < 2_000_000:
        raise BadArguments("--baud must be 115200, 921600, or from 2000000 to 3000000")
    if args.mhz * 1e6 < 8 * args.baud:
        raise BadArguments(
            f"{args.baud} baud needs a clock of {8 * args.baud / 1e6:g} MHz: "
            "give a lower --baud, such as 921600, or a higher --mhz"
        )


def board_design(args: argparse.Namespace) -> tuple[Board, Design]:
    check_link(args)
    board = Board.load(args.board)
    return board, board.around(machine(args, args.config or board.config), args.mhz, args.baud)


def build(args: argparse.Namespace) -> None:
    board, design = board_design(args)
    print(f"{board.title}: {design}")
    out = args.out or home(args) / board.name
    bitstream.build(tools(args), board, design, args.mhz, args.seed, home(args), out)


def load(args: argparse.Namespace) -> None:
    board = Board.load(args.board)
    file = args.bitstream or home(args) / board.name / bitstream.BITSTREAM
    bitstream.load(board, args.loader_board or board.loader, file, args.flash, args.more)


def area(args: argparse.Namespace) -> None:
    board, design = board_design(args)
    print(f"{board.title}: {design}")
    bitstream.check_area(tools(args), board, design, home(args), args.netlist)


def export(args: argparse.Namespace) -> None:
    if args.top == exporter.SERIAL_TOP:
        check_link(args)
    design = machine(args, args.config or DEFAULT_CONFIG)
    version = subprocess.check_output([weft(args), "--version"], text=True).split()[-1]
    exporter.export(design, args.top, args.mhz, args.baud, version, args.out)


def xilinx(args: argparse.Namespace) -> None:
    design = machine(args, args.config or DEFAULT_CONFIG)
    work = home(args) / "xilinx" / "-".join(map(str, design.macros().values()))
    used = xc7.area(tools(args), design, work)
    (work / "report.json").write_text(json.dumps(used, indent=2) + "\n", encoding="utf-8")
    text = "{luts:,} LUTs, {flip_flops:,} flip-flops, {dsp} DSP48E1, {ramb18} RAMB18"
    print(f"{design}: {text.format(**used)}")


def make_parser() -> Parser:
    parser = Parser(
        prog="weft fpga",
        description="Put Weft on an FPGA",
        epilog="example: weft fpga build ulx3s && weft fpga load ulx3s",
        allow_abbrev=False,
    )
    # The command passes these: where results go, where tools are kept, and its own path.
    parser.add_argument("--build", type=Path, default="build", help=argparse.SUPPRESS)
    parser.add_argument("--cache", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("--weft", type=Path, help=argparse.SUPPRESS)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(
        action: Callable[[argparse.Namespace], None], text: str, *examples: str
    ) -> argparse.ArgumentParser:
        name = action.__name__
        sub = commands.add_parser(
            name,
            help=text,
            description=text,
            epilog="examples:" + "".join(f"\n  weft fpga {name} {line}" for line in examples),
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
        sub.set_defaults(action=action)
        return sub

    def add_board(sub: argparse.ArgumentParser) -> None:
        sub.add_argument("board", metavar="BOARD", help=f"{', '.join(board_names())}, or a folder")

    def add_machine(sub: argparse.ArgumentParser, default: str) -> None:
        option = sub.add_argument
        option("--config", help=f"a name or a TOML file (default: {default})")
        option(
            "--set",
            action="append",
            default=[],
            metavar="KEY=VALUE",
            help="change a parameter",
        )
        option("--sources", type=Path, metavar="FILE", help="a list of other RTL than Weft's")

    def add_rates(sub: argparse.ArgumentParser) -> None:
        option = sub.add_argument
        option("--mhz", type=between(float, 10, 400), default=50, help="the clock (default: 50)")
        option(
            "--baud",
            type=between(int, 115_200, 3_000_000),
            default=3_000_000,
            help="the serial link's rate (default: 3000000)",
        )

    def add_tools(sub: argparse.ArgumentParser) -> None:
        text = "where missing tools are set up (default: fpga/tools in the cache)"
        sub.add_argument("--tools", type=Path, metavar="FOLDER", help=text)

    sub = command(
        build,
        "Synthesize, place and route a board's design, and write its bitstream",
        "ulx3s",
        "ulx3s --set memory=128KiB --mhz 45 --seed 2 --out small",
    )
    add_board(sub)
    add_machine(sub, "the board's")
    add_rates(sub)
    option = sub.add_argument
    option("--seed", type=between(int, 1, 2**31 - 1), default=1, help="the placer's (default: 1)")
    option("-o", "--out", type=Path, metavar="FOLDER", help="default: build/fpga/BOARD")
    add_tools(sub)

    sub = command(
        load,
        "Load a bitstream with openFPGALoader, which also gets the arguments after --",
        "ulx3s",
        "ecpix5 --loader-board ecpix5_r03 --flash -- --verify",
    )
    add_board(sub)
    option = sub.add_argument
    option("--bitstream", type=Path, metavar="FILE", help="default: build/fpga/BOARD/weft.bit")
    option("--flash", action="store_true", help="replace what the board loads at power-on")
    option("--loader-board", metavar="NAME", help="openFPGALoader's name for another revision")

    sub = command(area, "Only synthesize a board's design, and compare it with its budget", "ulx3s")
    add_board(sub)
    add_machine(sub, "the board's")
    add_rates(sub)
    sub.add_argument("--netlist", type=Path, metavar="FILE", help="also write Yosys's JSON netlist")
    add_tools(sub)

    sub = command(
        export,
        "Write the sources, with files for FuseSoC, Bender, Vivado and Quartus",
        "--config lanes2 --set memory=512KiB --mhz 100 --out weft-rtl",
    )
    add_machine(sub, DEFAULT_CONFIG)
    add_rates(sub)
    option = sub.add_argument
    option("--top", choices=exporter.TOPS, default=exporter.SERIAL_TOP, help="default: the first")
    option("-o", "--out", type=Path, metavar="FOLDER", required=True, help="new or empty")

    sub = command(
        xilinx,
        "Count the tile's area on a Xilinx 7-series chip",
        "--config lanes2 --set memory=256K",
    )
    add_machine(sub, DEFAULT_CONFIG)
    add_tools(sub)
    return parser


def main(words: list[str]) -> int:
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, lambda number, _: sys.exit(128 + number))
    mark = words.index("--") if "--" in words else len(words)
    parser = make_parser()
    args = parser.parse_args(words[:mark], argparse.Namespace(more=words[mark + 1 :]))
    if args.more and args.action is not load:
        parser.error("only load takes arguments after --")
    try:
        args.action(args)
    except BadArguments as error:
        parser.error(str(error))
    except (FlowError, OSError) as error:
        print(f"weft: {error}", file=sys.stderr)
        return FAILED
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
