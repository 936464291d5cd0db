"""Writes a machine's sources into one folder, with constraints and scripts for vendors' tools."""

import tempfile
from pathlib import Path

from design import Design, write_files
from manifests import AXI_TOP, manifests
from process import FlowError

SERIAL_TOP = "weft_serial_system"
TOPS = [SERIAL_TOP, AXI_TOP, "weft_tile"]

ASYNCHRONOUS_PINS = """\
set_false_path -from [get_ports uart_rx_i]
set_false_path -to [get_ports {uart_tx_o status_o[*]}]
"""

# Both scripts start so.
READ_LIST = """\
cd [file dirname [file normalize [info script]]]
set list [open sources.f]
set sources [lsearch -all -inline -glob [split [read $list] \\n] *.sv]
close $list
"""

VIVADO = """\
# Synthesizes Weft by itself, with no pins: vivado -mode batch -source vivado.tcl -tclargs PART
if {{$argc != 1}} {{error "give the part, such as xc7a200tsbg484-1"}}
{read_list}
read_verilog -sv $sources
read_xdc -mode out_of_context weft.xdc
synth_design -top {top} -part [lindex $argv 0] -mode out_of_context -include_dirs rtl{generics}
report_utilization -file utilization.txt
report_timing_summary -file timing.txt
write_checkpoint -force weft.dcp
"""

QUARTUS = """\
# Makes a project for Quartus Prime Pro, with no pins: quartus_sh -t quartus.tcl PART
if {{$argc != 1}} {{error "give the part, such as 10CX220YF780E5G"}}
{read_list}
project_new weft
set_global_assignment -name DEVICE [lindex $argv 0]
set_global_assignment -name TOP_LEVEL_ENTITY {top}
set_global_assignment -name SEARCH_PATH rtl
set_global_assignment -name SDC_FILE weft.sdc
foreach source $sources {{set_global_assignment -name SYSTEMVERILOG_FILE $source}}
{parameters}project_close
"""


def _baked_sources(design: Design) -> dict[str, bytes]:
    """With values for the macros, so that no tool needs to be told them."""
    files = {f"rtl/{name}": text for name, text in design.read().items()}
    for macro, value in design.macros().items():
        for name, text in files.items():
            files[name] = text.replace(f"`{macro}".encode(), str(value).encode())
    return files


def export(design: Design, top: str, mhz: float, baud: int, version: str, out: Path) -> None:
    if out.exists() and any(out.iterdir()):
        raise FlowError(f"{out} is not empty: remove it, or give another folder with --out")
    if top == AXI_TOP and design.options.get("WEFT_NODE"):
        raise FlowError(f"{top} is one tile, with no mesh or outside memory")
    files = _baked_sources(design)
    parameters = {"ClockHz": round(mhz * 1e6), "Baud": baud} if top == SERIAL_TOP else {}
    constraints = f"create_clock -name clk -period {1000 / mhz:.3f} [get_ports clk_i]\n"
    constraints += ASYNCHRONOUS_PINS if top == SERIAL_TOP else ""
    fields = {
        "top": top,
        "read_list": READ_LIST,
        "generics": "".join(f" \\\n  -generic {k}={v}" for k, v in parameters.items()),
        "parameters": "".join(f"set_parameter -name {k} {v}\n" for k, v in parameters.items()),
    }
    texts = {
        "sources.f": "+incdir+rtl\n" + "".join(f"{n}\n" for n in files if n.endswith(".sv")),
        **manifests(list(files), top, version, macros=[]),
        "weft.xdc": constraints,
        "weft.sdc": constraints + "derive_clock_uncertainty\n",
        "vivado.tcl": VIVADO.format(**fields),
        "quartus.tcl": QUARTUS.format(**fields),
    }
    files["LICENSE"] = (Path(__file__).resolve().parents[1] / "LICENSE").read_bytes()
    out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=out) as staging:  # A full disk leaves `out` empty.
        write_files(files | {name: text.encode() for name, text in texts.items()}, Path(staging))
        for entry in list(Path(staging).iterdir()):
            entry.rename(out / entry.name)
    print(f"{out} has {top} ({design}) for {mhz:g} MHz: see vivado.tcl or quartus.tcl")
