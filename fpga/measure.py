"""Measures Weft's area and clock rate on an ECP5 (LFE5U-85F, speed 6)."""

import argparse
import json
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Any

from design import Design
from process import FlowError
from synthesis import Area, Ram, synthesize
from timing import route_block
from tools import Tools

TILE = "weft_tile"
BLOCKS = ["weft_fma", "weft_vector_regfile", "weft_banked_memory", "weft_scalar_core"]
MODULE_DEPTH = 2
# Smaller arrays, such as queues and the scalar registers, belong in LUT RAM.
BLOCK_RAM_FROM_BITS = 4096

Result = dict[str, Any]


def ram_failures(rams: list[Ram], design: Design) -> list[str]:
    failures = [
        f"{ram.name} ({ram.bits} bits) is in {ram.mapping}, not in block RAM"
        for ram in rams
        if ram.bits >= BLOCK_RAM_FROM_BITS and ram.mapping != "block RAM"
    ]
    # An array that Yosys never took for a RAM is in no list, but leaves this sum short.
    found = sum(ram.bits for ram in rams if ram.mapping == "block RAM")
    needed = 8 * design.memory_bytes + 32 * design.vlen
    if found < needed:
        failures.append(f"block RAM holds {found} bits; memory and vector registers have {needed}")
    return failures


def measure(job: str, design: Design, args: argparse.Namespace) -> Result:
    tools = Tools(args.tools.resolve(), allow_wasm=True, programs=args.build / "bin")
    work = args.out.resolve() / job
    if job == "tile":
        netlist = synthesize(tools, design, TILE, work)
        return {
            "area": {TILE: asdict(netlist.area())},
            "rams": [asdict(ram) for ram in netlist.rams],
            "failures": ram_failures(netlist.rams, design),
        }
    if job == "modules":
        netlist = synthesize(tools, design, TILE, work, flatten=False)
        areas = netlist.area_by_instance(TILE, "tile", MODULE_DEPTH)
        return {"area": {name: asdict(area) for name, area in areas.items()}, "failures": []}
    netlist = synthesize(tools, design, job, work)
    result: Result = {"area": {job: asdict(netlist.area())}, "failures": []}
    if not args.no_route:
        timing = route_block(tools, netlist, args.mhz, args.seed, work)
        path = timing.critical_path
        result |= {"mhz": timing.mhz, "critical_from": path.start, "critical_to": path.end}
        if timing.mhz < args.mhz:
            result["failures"].append(
                f"{timing.mhz} MHz is below {args.mhz}, from {path.start} "
                f"to {path.end}: see {work / 'nextpnr.log'}"
            )
    return result


def table(results: dict[str, Result]) -> str:
    rows = ["| Module | LUT sites | Flip-flops | DSP | EBR | MHz |", "|---|---|---|---|---|---|"]
    for result in results.values():
        for name, fields in result.get("area", {}).items():
            area = Area(**fields)
            rows.append(
                f"| `{name}` | {area.lut_sites:,} | {area.flip_flops:,} | {area.dsp} | {area.ebr} "
                f"| {result.get('mhz', '')} |"
            )
    return "\n".join(rows) + "\n"


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    option = parser.add_argument
    option(
        "jobs",
        nargs="*",
        default=["tile", "modules", *BLOCKS],
        help="'tile' (area, RAM mapping), 'modules' (area by module), or modules to route alone",
    )
    option("--build", type=Path, default="build", help="the build folder")
    option("--sources", type=Path, help="a list of other RTL than the build's")
    option("--out", type=Path, default="build/fpga", help="where logs and results go")
    option("--tools", type=Path, default="build/fpga/tools", help="where missing tools are set up")
    option("--lanes", type=int, default=1, help="64-bit lanes")
    option("--vlen", type=int, default=512, help="bits in a vector register")
    option("--memory", type=int, default=256 * 1024, help="bytes of memory")
    option("-G", dest="parameters", action="append", default=[], help="a parameter, NAME=VALUE")
    option("--mhz", type=float, default=70, help="the clock rate that each block must reach")
    option("--seed", type=int, default=1, help="the placer's seed")
    option("--no-route", action="store_true", help="stop after synthesis")
    args = parser.parse_args()
    args.sources = args.sources or args.build / "rtl/sources.f"
    if not args.sources.is_file():
        parser.error(f"{args.sources} does not exist: run './run build' first")
    return args


def main() -> int:
    args = parse_arguments()
    design = Design(args.sources, args.lanes, args.vlen, args.memory, args.parameters)
    machine = {"lanes": args.lanes, "vlen": args.vlen, "memory": args.memory, "seed": args.seed}
    args.out.mkdir(parents=True, exist_ok=True)
    results: dict[str, Result] = {}
    for number, job in enumerate(args.jobs, start=1):
        print(f"[{number}/{len(args.jobs)}] {job}, logs in {args.out / job}", flush=True)
        try:
            results[job] = measure(job, design, args)
        except FlowError as error:
            results[job] = {"failures": [str(error)]}
        report = json.dumps(machine | {"results": results}, indent=2)
        (args.out / "report.json").write_text(report + "\n", encoding="utf-8")
        (args.out / "report.md").write_text(table(results), encoding="utf-8")

    print(table(results), end="", flush=True)
    failures = [f"{job}: {text}" for job, result in results.items() for text in result["failures"]]
    for failure in failures:
        print(failure, file=sys.stderr)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
