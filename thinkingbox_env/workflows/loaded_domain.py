"""A domain made ready to run: its state seeded, its tools described and its code digested."""

import inspect
from contextlib import closing
from datetime import datetime
from importlib.util import find_spec
from pathlib import Path

import sqlalchemy as sa
from pydantic import RootModel

from thinkingbox_env.backends.backend import Backend, Patch
from thinkingbox_env.backends.lookup import ignoring, referring
from thinkingbox_env.backends.sql.backend import SqlBackend
from thinkingbox_env.backends.sql.values import naive_utc, to_json
from thinkingbox_env.errors import MissingExtraError, TaskError, ToolError, describe, missing_extra
from thinkingbox_env.files.code import code_digest, helper_digests
from thinkingbox_env.files.text import files_in, read_text
from thinkingbox_env.files.yaml_literal import Document
from thinkingbox_env.jsondata import JsonObject, digest
from thinkingbox_env.lazy import once
from thinkingbox_env.records.manifest import SOURCE
from thinkingbox_env.workflows.domain import Domain
from thinkingbox_env.workflows.policy import policy_search_tool
from thinkingbox_env.workflows.programs import Place, ProgramTools
from thinkingbox_env.workflows.task_file import Rows
from thinkingbox_env.workflows.toolset import FunctionTools, Toolset


class _SeedFile(RootModel[dict[str, Rows]]):
    pass


class LoadedDomain:
    def __init__(self, domain: Domain, folder: Path) -> None:
        self.declared = domain
        self.folder = folder
        self._selected: dict[str, list[JsonObject]] = {}
        self._policies = [read_text(path) for path in files_in(folder / "policy", ".md", ".txt")]
        try:
            now = datetime.fromisoformat(domain.now) if isinstance(domain.now, str) else domain.now
            self.now = naive_utc(now)
            unseeded = self._open_database()
            self.full_schema = referring(unseeded.schema, domain.references)
            self._schema = ignoring(self.full_schema, domain.ignore)
            search = {"search_policy": policy_search_tool(self._policies)} if self._policies else {}
            self.checks = domain.all_checks()
            functions = FunctionTools(search | domain.all_tools())
        except MissingExtraError:
            raise
        except (ValueError, sa.exc.SQLAlchemyError) as error:
            raise TaskError(f"{folder / 'domain.py'}: {describe(error)}") from error
        try:
            self.backend = unseeded.patched(self._seed(), self.now)
            self.tools = self._with_programs(functions)
        except BaseException:
            unseeded.release()
            raise
        self._specs = [spec.to_chat() for spec in self.tools.specs.values()]
        self._helpers_as_loaded = helper_digests(self.code_files)

    def _with_programs(self, functions: FunctionTools) -> Toolset:
        if not (programs := self.declared.programs):
            return functions
        with closing(self.backend.open(self.now)) as trial:
            return ProgramTools(functions, programs, Place(self.folder, self._source), trial)

    def _open_database(self) -> Backend:
        domain = self.declared
        self._source = domain.database
        self._source_fingerprints: dict[str, str] = {}
        if domain.is_on_postgres:
            if find_spec("psycopg") is None:
                raise missing_extra("postgres", "A PostgreSQL database")
            from thinkingbox_env.backends.postgres.backend import PostgresBackend

            backend = PostgresBackend.create(
                str(domain.database), domain.copies, domain.service_database
            )
            self._source_fingerprints[SOURCE] = backend.fingerprint
            return backend
        if domain.copies or domain.service_database:
            raise TaskError("copies=, and a service that is running already, need PostgreSQL.")
        written = str(domain.database or "").removeprefix("sqlite:///")
        if "://" in written:
            raise TaskError("database= takes a postgresql:// URL, or a SQLite file.")
        file = self.folder / written if written else None
        self._source = str(file.resolve()) if file else None
        return SqlBackend.create(domain.tables, file, self.now, is_shared=bool(domain.programs))

    def _seed(self) -> list[Patch]:
        if (document := self.data_file("seed")) is None:
            return []
        return [Patch(document.validate(_SeedFile, document.data or {}).root, document)]

    def select(self, query: str, parameters: JsonObject) -> list[JsonObject]:
        """The rows of a query, asked of a private copy. Raises `ValueError` if it fails."""
        if (asked := repr((query, parameters))) not in self._selected:
            try:
                with closing(self.backend.open(self.now)) as copy, copy.transaction() as (db, *_):
                    found = db.execute(sa.text(query), parameters).mappings().all()
            except (ToolError, sa.exc.SQLAlchemyError) as error:
                raise ValueError(f"the query fails: {getattr(error, 'orig', error)}") from None
            self._selected[asked] = [to_json(row, exact=True) for row in found]
        return self._selected[asked]

    def data_file(self, stem: str) -> Document | None:
        names = (f"{stem}.yaml", f"{stem}.yml")
        paths = [path for path in self.folder.iterdir() if path.name.lower() in names]
        if len(paths) > 1:
            raise TaskError(f"Both {paths[0]} and {paths[1]} exist. Keep one.")
        return Document.read(paths[0]) if paths else None

    @once
    def distractors(self) -> Document | None:
        return self.data_file("distractors")

    @once
    def text(self) -> str:
        """Everything that the domain says, so that a variant's names can avoid it."""
        # Stored runs hold a digest of this, in which every decimal is a float.
        rows = {
            name: [
                row | {f: float(row[f]) for f in self.full_schema[name].exact if _is_digits(row[f])}
                for row in rows
            ]
            for name, rows in self.backend.tables.items()
        }
        return " ".join([self.declared.instructions, *self._policies, str(rows)])

    @once
    def code_files(self) -> set[Path]:
        """The Python files in the folder, and those that define the tools and checks."""
        functions = [tool.function for tool in self.declared.all_tools().values()]
        sources = set(map(inspect.getsourcefile, [*functions, *self.checks.values()]))
        code = {*(Path(source) for source in sources if source), *files_in(self.folder, ".py")}
        code |= {path for each in self.declared.programs for path in each.code_files(self.folder)}
        return {p for p in code if p.is_file() and not p.name.startswith(("test_", "conftest"))}

    @once
    def code(self) -> str:
        texts = (path.read_text(encoding="utf-8", errors="replace") for path in self.code_files)
        return " ".join([*texts, str(self._specs), self.text])

    @once
    def fingerprint(self) -> str:
        hashes = map(code_digest, self.code_files)
        ignored = {name: sorted(table.ignored) for name, table in self._schema.items()}
        distractors = self.distractors and self.distractors.data
        text = self.text
        if self._source_fingerprints:
            # The source has its own, and what the server adds to seeded rows differs each time.
            seed = self.data_file("seed")
            text = repr([self.declared.instructions, self._policies, seed and seed.data])
        return digest([sorted(hashes), self._specs, ignored, text, distractors, self.now])

    def helpers(self) -> dict[str, str]:
        """A digest of each module that the domain imports from elsewhere in the user's code."""
        loaded = self._helpers_as_loaded
        # After an edit, this process may be running either version.
        return self._source_fingerprints | {
            name: now if loaded.get(name, now) == now else digest([loaded[name], now])
            for name, now in helper_digests(self.code_files).items()
        }


def _is_digits(value: object) -> bool:
    return (
        isinstance(value, str)
        and value.lstrip("-").replace(".", "", 1).isdecimal()
        and len(value) > 15
    )
