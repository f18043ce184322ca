"""The flags of the commands that listen on a port."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from typer import Option

from thinkingbox_adapters.addresses import LOOPBACK

Port = Annotated[int, Option(help="0 picks a free port.")]
MaxSessions = Annotated[int, Option(min=1, help="Sessions at once.")]
Token = Annotated[
    str | None, Option(envvar="TBENV_TOKEN", help="The bearer token that clients must send.")
]
Verdicts = Annotated[
    Path | None, Option(metavar="FILE", help="Append each episode's full verdict, as JSONL.")
]
Out = Annotated[
    Path | None, Option(metavar="RUN", help="Store the episodes as a run. The same one goes on.")
]
IdleTimeout = Annotated[
    float, Option(min=0.1, help="End an episode whose agent is silent for this many seconds.")
]


@dataclass(frozen=True)
class Listening:
    host: Annotated[
        str, Option(help="The address to listen on. Beyond loopback, give --token.")
    ] = LOOPBACK
    allow_unauthenticated: Annotated[
        bool, Option("--allow-unauthenticated", help="Serve other machines without a token.")
    ] = False
    ssl_pem: Annotated[
        Path | None, Option(metavar="FILE", help="Serve TLS with this certificate and key.")
    ] = None
