"""The list of commands. Each imports what it needs when it runs, so that `--help` is quick."""

import typer

from thinkingbox_adapters.cli import (
    audit,
    compare,
    doctor,
    export,
    list_tasks,
    mcp,
    new,
    package,
    play,
    proxy,
    regrade,
    report,
    review,
    run,
    schema,
    serve,
    show,
)
from thinkingbox_adapters.cli.option_groups import flattened

app = typer.Typer(
    help="Run agents on business workflows, and grade the records that they leave.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)

app.command("run")(flattened(run.command))
app.command("report")(report.command)
app.command("compare")(compare.command)
app.command("show")(show.command)
app.command("export")(export.command)
app.command("regrade")(regrade.command)
app.command("review")(review.command)
app.command("list")(flattened(list_tasks.command))
app.command("audit")(flattened(audit.command))
app.command("proxy")(flattened(proxy.command))
app.command("doctor")(flattened(doctor.command))
app.command("serve")(flattened(serve.command, serve.UPSTREAM_VARIABLES))
app.command("package")(flattened(package.command))
app.command("mcp")(flattened(mcp.command))
app.command("play")(flattened(play.command))
app.command("new")(new.command)
app.command("schema")(schema.command)
