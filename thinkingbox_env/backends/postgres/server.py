"""The server that holds the copies. Only databases that we made are changed or dropped there."""

import hashlib
import re
import secrets
import threading
from contextlib import suppress
from itertools import count
from typing import Any

import psycopg
from psycopg import sql

from thinkingbox_env.backends.postgres.address import Address
from thinkingbox_env.backends.postgres.source import Source
from thinkingbox_env.errors import BackendError, SystemStopError, TaskError, ThinkingBoxError

_OWN_NAME = re.compile(r"(tbenv_([0-9a-f]{12})_\d+)_([0-9a-f]{8})")
_NAMED_MARK = "Made by thinkingbox-env, which overwrites it. Source: "
_FREE_CONNECTIONS = """
    SELECT least(
        current_setting('max_connections')::int
            - current_setting('superuser_reserved_connections')::int
            - (SELECT count(*) FROM pg_stat_activity WHERE datid IS NOT NULL),
        (SELECT rolconnlimit - (SELECT count(*) FROM pg_stat_activity WHERE usename = rolname)
         FROM pg_roles WHERE rolname = current_user AND rolconnlimit >= 0 AND NOT rolsuper))
"""
# An advisory lock holds within one database, and another run may be connected to a different one.
_OTHER_HOLDERS = """
    SELECT FROM pg_locks WHERE locktype = 'advisory' AND objid = %s::oid AND pid <> pg_backend_pid()
"""


class Server:
    """A process's databases carry its token, as does a connection that lasts as long as it does."""

    def __init__(self, address: Address, source: Source) -> None:
        self._source = source
        self._token = secrets.token_hex(6)
        self._numbers = count()
        self._lock = threading.RLock()
        self._made: set[str] = set()
        self._link = self._connect(address)
        self.address = address.spelled_out(self._link).of(self._link.info.dbname)
        ((role, may_create),) = self.run(
            "SELECT quote_ident(rolname), rolcreatedb OR rolsuper FROM pg_roles "
            "WHERE rolname = current_user"
        )
        if not may_create:
            self._link.close()
            raise TaskError(
                f"Copies cannot be made on {address}. As a superuser, run: ALTER ROLE {role} "
                "CREATEDB; or else give the domain another server, as copies=URL."
            )
        self._sweep()

    def run(self, query: Any, parameters: Any = None) -> list[Any]:
        with self._lock:
            try:
                if self._link.closed:
                    self._link = self._connect(self.address)
                cursor = self._link.execute(query, parameters)
                return cursor.fetchall() if cursor.description else []
            except psycopg.Error as error:
                raise BackendError(f"On {self.address}: {' '.join(str(error).split())}") from None

    def free_connections(self) -> int:
        return int(self.run(_FREE_CONNECTIONS)[0][0])

    def create(
        self, template: str | None = None, name: str | None = None, fingerprint: str = ""
    ) -> str:
        """Under a name of ours, unless it is to be a service's and so must outlast the run."""
        stem = f"tbenv_{self._token}_{next(self._numbers)}"
        made = name or f"{stem}_{_checksum(stem)}"
        statement = sql.SQL("CREATE DATABASE {} TEMPLATE {}").format(
            sql.Identifier(made), sql.Identifier(template or "template0")
        )
        with self._lock:
            self._made |= set() if name else {made}
            self.run(statement if template else statement + self._locale())
            target = sql.Identifier(made)
            if name:
                self.run(
                    sql.SQL("COMMENT ON DATABASE {} IS {}").format(
                        target, _NAMED_MARK + fingerprint
                    )
                )
            # It holds the source's records, which not every role may read.
            self.run(sql.SQL("REVOKE CONNECT ON DATABASE {} FROM PUBLIC").format(target))
            for setting, value in (self._source.settings | {"synchronous_commit": "off"}).items():
                self.run("SELECT set_config(%s, %s, false)", [setting, value])
                self.run(
                    sql.SQL("ALTER DATABASE {} SET {} FROM CURRENT").format(
                        target, sql.Identifier(*setting.split("."))
                    )
                )
            self.run("RESET ALL")
        return made

    def claim(self, name: str) -> str | None:
        """Take a service's database for this process. Gives its source's fingerprint."""
        found = self.run(
            "SELECT coalesce(shobj_description(oid, 'pg_database'), '') FROM pg_database "
            "WHERE datname = %s",
            [name],
        )
        is_source = name == self._source.address.database
        if is_source or (found and not found[0][0].startswith(_NAMED_MARK)):
            raise SystemStopError(
                f"The database {name} was not made by thinkingbox-env, so it will not be "
                "overwritten. Choose a name that is not in use."
            )
        key = int(_checksum(name), 16)
        ((is_ours,),) = self.run("SELECT pg_try_advisory_lock(%s::bigint)", [key])
        if not is_ours or self.run(_OTHER_HOLDERS, [key]):
            self.run("SELECT pg_advisory_unlock_all()")
            raise SystemStopError(f"Another run is using the database {name}. Wait for it to end.")
        return found[0][0].removeprefix(_NAMED_MARK) if found else None

    def drop(self, name: str) -> None:
        self.run(sql.SQL("DROP DATABASE IF EXISTS {} WITH (FORCE)").format(sql.Identifier(name)))
        self._made.discard(name)

    def drop_all(self) -> None:
        """What cannot be dropped now is left for the next run."""
        with self._lock:
            for name in list(self._made):
                with suppress(ThinkingBoxError):
                    self.drop(name)
            self._link.close()

    def _connect(self, address: Address) -> psycopg.Connection[Any]:
        """Not to the source if that can be helped, which nobody could then use as a template."""
        marked = {"application_name": f"tbenv_{self._token}", "keepalives_idle": 60}
        if address.database == self._source.address.database:
            with suppress(BackendError):
                return address.of("postgres").connect(**marked)
        return address.connect(**marked)

    def _sweep(self) -> None:
        names = self.run("SELECT datname FROM pg_database WHERE datdba = current_user::regrole")
        alive = {name for (name,) in self.run("SELECT application_name FROM pg_stat_activity")}
        for (name,) in names:
            found = _OWN_NAME.fullmatch(name)
            if found and found[3] == _checksum(found[1]) and f"tbenv_{found[2]}" not in alive:
                with suppress(BackendError):
                    self.drop(name)

    def _locale(self) -> sql.Composed:
        known = self._source.locale
        clause = sql.SQL(" ENCODING {} LC_COLLATE {} LC_CTYPE {}").format(
            known["encoding"], known["datcollate"], known["datctype"]
        )
        if known.get("datlocprovider") == "i":
            icu = known.get("daticulocale") or known.get("datlocale")
            clause += sql.SQL(" LOCALE_PROVIDER icu ICU_LOCALE {}").format(icu)
        return clause


def _checksum(text: str) -> str:
    return hashlib.sha256(f"thinkingbox-env {text}".encode()).hexdigest()[:8]
