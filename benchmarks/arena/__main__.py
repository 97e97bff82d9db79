"""Print the arena's figures as Markdown tables."""

import argparse

from benchmarks.arena.speed import timings
from benchmarks.arena.trials import PLANS, all_equal, honesty, orders, power
from benchmarks.arena.worlds import REVERSED, WORLDS


def main() -> None:
    """Run the parts that are asked for."""
    parts = {"intervals": _intervals, "order": _order, "size": _size, "speed": _speed}
    parser = argparse.ArgumentParser(prog="python -m benchmarks.arena", description=__doc__)
    parser.add_argument("--only", choices=parts, action="append")
    parser.add_argument("--runs", type=int, default=1000, help="logs of each world")
    parser.add_argument("--conversations", type=int, default=100_000, help="for speed")
    arguments = parser.parse_args()
    for name in arguments.only or parts:
        parts[name](arguments.conversations if name == "speed" else arguments.runs)


def _intervals(runs: int) -> None:
    _head(
        "World",
        "Intervals cover",
        "Ranks cover",
        "Equals parted",
        "All equal: any parted",
        "Share alarms",
    )
    for place, (name, world) in enumerate(WORLDS.items()):
        real = honesty(world, runs, 2 * place * runs)
        null = honesty(all_equal(world), runs, (2 * place + 1) * runs)
        shares = (*real[:3], null.equals_parted, real.share_alarms)
        _line(name, *(f"{share:.1%}" for share in shares))


def _order(runs: int) -> None:
    _head("Confounded", "Raw rates reverse the order", "The board finds it")
    for name, world in REVERSED.items():
        _line(name, *(f"{share:.1%}" for share in orders(world, runs)))


def _size(runs: int) -> None:
    _head("Plan for 80% power", "Conversations", "Gap found")
    for name, (world, plan) in PLANS.items():
        conversations, found = power(world, plan, runs)
        _line(name, f"{conversations:,}", f"{found:.1%}")


def _speed(conversations: int) -> None:
    _head(f"{conversations:,} conversations", "Seconds", "CPU seconds")
    for name, wall, used in timings(conversations):
        _line(name, f"{wall:.1f}", f"{used:.1f}")


def _head(*headings: str) -> None:
    print()
    _line(*headings)
    print("|---" * len(headings) + "|")


def _line(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
