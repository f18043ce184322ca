"""Simulate agents, put their results to the package's statistics, and print Markdown tables."""

import argparse

from benchmarks.simulations import deciding, intervals, ranking

TABLES = {
    "intervals": intervals.table,
    "deciding": deciding.table,
    "paired": ranking.paired_table,
    "ranking": ranking.table,
    "advice": ranking.advice_table,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m benchmarks.simulations", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=TABLES, help="default: all")
    parser.add_argument("--trials", type=int, default=1000, help="for each case")
    given = parser.parse_args()
    for name in given.only or TABLES:
        for number, row in enumerate(TABLES[name](given.trials)):
            print(f"| {' | '.join(row)} |", flush=True)
            if not number:
                print("|---" * len(row) + "|")
        print()
