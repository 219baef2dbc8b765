"""The advice against agents that we did not write. Needs negmas and negmas-genius-agents."""

import argparse
import warnings

from negmas_players import entrants

from engine import scenario
from models import embedded
from models.evaluation import play
from tui.cli.options import progress
from tui.cli.tables import print_reports

# The planner was tuned against these and the practice bots; figures are reported on the others.
TUNING = ("Boulware", "Conceder", "AgentK")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--seeds", type=int, default=3, help="draws per scenario, seat and opponent"
    )
    parser.add_argument("--meetings", type=int, default=1, help="also score this meeting")
    parser.add_argument("--tuning", action="store_true", help="play the tuning opponents instead")
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    models, others = embedded.load(), entrants()
    opponents = {
        name: agent for name, agent in others.items() if (name in TUNING) == options.tuning
    }
    opponents |= play.bots(models) if options.tuning else {}
    first = 0 if options.tuning else 1000
    games = play.pairings(opponents, scenario.BUNDLED, range(first, first + options.seeds))
    contenders = play.variants(models, options.meetings) | others
    results = play.tournament(contenders, opponents, progress(games, "Playing"))
    reports = [play.standings(f"All scenarios, {len(games)} games each", results)]
    for name in scenario.BUNDLED:
        report = play.standings(name, results, [game.scenario == name for game in games])
        best = next(row for row in report.rows if row in others)
        report.rows = {
            row: scores for row, scores in report.rows.items() if row not in others or row == best
        }
        reports.append(report)
    print_reports(reports, False, "the tournament")


if __name__ == "__main__":
    main()
