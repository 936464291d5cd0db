"""Places and routes one block alone, with a register at each of its ports."""

import json
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

from synthesis import Module, Netlist
from tools import Tools

DEVICE = ["--85k", "--package", "CABGA381", "--speed", "6"]
CLOCK = "clk_i"
FLOORPLAN = Path(__file__).with_name("floorplan.py")


@dataclass(frozen=True)
class Timing:
    mhz: float
    critical_from: str
    critical_to: str


def _flip_flop(clock: int, data: int, output: int) -> dict[str, Any]:
    # The space makes "1" a string and not a bit vector.
    return {
        "type": "TRELLIS_FF",
        "parameters": {"CEMUX": "1 ", "CLKMUX": "CLK", "GSR": "DISABLED", "REGSET": "RESET"},
        "port_directions": {"CLK": "input", "DI": "input", "Q": "output"},
        "connections": {"CLK": [clock], "DI": [data], "Q": [output]},
    }


def register_ports(block: Module) -> Module:
    """Replaces every port but the clock with flip-flops, so that all its paths are timed.

    This follows synthesis, which therefore can neither trim the block nor merge the added
    flip-flops into it. An input's flip-flop feeds itself, and an output's feeds nothing.
    """
    used = (bit for net in block["netnames"].values() for bit in net["bits"])
    fresh = count(1 + max(bit for bit in used if isinstance(bit, int)))
    clock = block["ports"].get(CLOCK, {"direction": "input", "bits": [next(fresh)]})
    cells = dict(block["cells"])
    for name, port in block["ports"].items():
        for i, bit in enumerate(port["bits"]):
            if name != CLOCK and isinstance(bit, int):
                output = bit if port["direction"] == "input" else next(fresh)
                cells[f"port.{name}[{i}]"] = _flip_flop(clock["bits"][0], bit, output)
    return block | {"ports": {CLOCK: clock}, "cells": cells}


def place_and_route(tools: Tools, netlist: Netlist, mhz: float, seed: int, work: Path) -> Timing:
    wrapped, report = work / "wrapped.json", work / "timing.json"
    modules = netlist.modules | {netlist.top: register_ports(netlist.modules[netlist.top])}
    wrapped.write_text(json.dumps({"modules": modules}), encoding="utf-8")
    options = ["--freq", str(mhz), "--seed", str(seed), "--timing-allow-fail"]
    options += ["--placer-heap-timingweight", "30"]
    options += ["--json", wrapped.name, "--pre-place", FLOORPLAN.name]
    tools.nextpnr(DEVICE + options, [wrapped, FLOORPLAN], report)

    result = json.loads(report.read_bytes())
    (clock,) = result["fmax"].values()
    path = result["critical_paths"][0]["path"]
    return Timing(round(clock["achieved"], 1), path[0]["to"]["cell"], path[-1]["to"]["cell"])
