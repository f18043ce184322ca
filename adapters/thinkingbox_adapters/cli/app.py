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
    play,
    proxy,
    regrade,
    report,
    run,
    schema,
    serve,
    show,
)

app = typer.Typer(
    help="Run agents on business workflows, and grade the records that they leave.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)

app.command("run")(run.command)
app.command("report")(report.command)
app.command("compare")(compare.command)
app.command("show")(show.command)
app.command("export")(export.command)
app.command("regrade")(regrade.command)
app.command("list")(list_tasks.command)
app.command("audit")(audit.command)
app.command("proxy")(proxy.command)
app.command("doctor")(doctor.command)
app.command("serve")(serve.command)
app.command("mcp")(mcp.command)
app.command("play")(play.command)
app.command("new")(new.command)
app.command("schema")(schema.command)
