"""Fixes the block RAMs in one compact cluster. nextpnr runs this file before it places.

Left alone, the placer scatters them over the chip, and the wire to the farthest sets the clock.
"""

import re
from typing import Any

BLOCK_RAM = "DP16KD"
# A handful do better left free, to follow the logic around them.
FEWEST_TO_FIX = 9

Point = tuple[int, int]


def distance(a: Point, b: Point) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def tightest_cluster(sites: list[Point], count: int) -> list[Point]:
    """The sites nearest to the best centre, in an order that keeps neighbours together."""

    def nearest(centre: Point) -> list[Point]:
        return sorted(sites, key=lambda site: distance(site, centre))[:count]

    columns, rows = sorted({x for x, _ in sites}), sorted({y for _, y in sites})
    centres = [(columns[len(columns) // 2], y) for y in range(rows[0], rows[-1])]
    centre = min(centres, key=lambda c: distance(nearest(c)[-1], c))
    middle = (rows[0] + rows[-1]) / 2
    return sorted(nearest(centre), key=lambda site: (site[1] > middle, site))


def data_bits_first(name: str) -> list[int]:
    """Yosys ends a RAM's name with its slice of the data bits, and the banks share data wires."""
    return [int(number) for number in reversed(re.findall(r"\d+", name))]


def fix_block_rams(ctx: Any) -> None:
    # nextpnr's iterators do not work in a comprehension.
    cells, bels = {}, {}
    for name, cell in ctx.cells:
        if cell.type == BLOCK_RAM:
            cells[name] = cell
    for bel in ctx.getBels():
        if ctx.getBelType(bel) == BLOCK_RAM:
            place = ctx.getBelLocation(bel)
            bels[place.x, place.y] = bel
    if FEWEST_TO_FIX <= len(cells) <= len(bels):
        sites = tightest_cluster(list(bels), len(cells))
        for name, site in zip(sorted(cells, key=data_bits_first), sites, strict=True):
            cells[name].setAttr("BEL", bels[site])


fix_block_rams(globals()["ctx"])
