"""`tbenv list`"""

from thinkingbox_adapters.cli import options
from thinkingbox_adapters.cli.output import console, plain, print_json, print_note


def command(choice: options.TaskChoice, json: options.Json = False) -> None:
    """List tasks, without running any of their code."""
    tasks = choice.load()
    rows = [
        {
            "id": each.id,
            "domain": each.domain,
            "query": each.listed_query,
            "needs_judge": each.needs_judge,
            "tags": list(each.tags),
        }
        for each in tasks
    ]
    if json:
        print_json(rows)
        return
    screen = console()
    width = max(len(each.id) for each in tasks)
    for each in tasks:
        line = plain(each.id.ljust(width), "bold") + plain(
            f"  {' '.join(each.listed_query.split())}"
        )
        line.truncate(max(screen.width, width + 30), overflow="ellipsis")
        screen.print(line, soft_wrap=True)
    print_note(f"Tasks: {len(tasks)}. Needing a judge: {sum(t.needs_judge for t in tasks)}.", "dim")
