"""The `locate` module: the files that a requirement is about."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from posixpath import dirname

from judge.context import Context
from judge.evidence import Evidence, Findings, Match, Query
from judge.mentions import is_glob, named_paths
from judge.quoting import quote_file
from judge.workspace import Workspace
from judge_modules.locate.links import connected
from judge_modules.locate.names import exact, near
from judge_modules.locate.ranking import rank

_FILES_A_NAME = 6


@dataclass(frozen=True)
class ExactLocate:
    """Finds the paths, folders and globs that a requirement names, and nothing else."""

    def gather(self, query: Query, context: Context) -> Findings:
        return _findings(list(_named(query, context.workspace, near_misses=False)), context)


@dataclass(frozen=True)
class WordLocate:
    """Finds named paths and their near misses, and else the files whose symbols or text fit."""

    files: int = 5

    def gather(self, query: Query, context: Context) -> Findings:
        matches = list(_named(query, context.workspace, near_misses=True))
        found = {match.path for match in matches}
        kinds = {
            context.workspace.document(m.path).kind
            for m in matches
            if m.how == "exact" and m.path in context.workspace.files
        }
        if "code" not in kinds:
            ranked = rank(query.text, context, self.files - 3 * bool(kinds))
            matches += [match for match in ranked if match.path not in found]
        return _findings(matches, context)


@dataclass(frozen=True)
class Locate(WordLocate):
    """Finds named paths and near misses, or the files that fit and those that they work with."""

    def gather(self, query: Query, context: Context) -> Findings:
        # Only a remote model can follow behaviour from one file into the next.
        follows = context.chat and not any(_named(query, context.workspace, near_misses=False))
        if follows and (linked := connected(query.text, context)):
            return _findings(linked, context)
        return super().gather(query, context)


def _named(query: Query, workspace: Workspace, near_misses: bool) -> Iterator[Match]:
    certain = {named.path: named.certain for named in named_paths(query.text)}
    for name, sure in (certain | dict.fromkeys(query.paths, True)).items():
        if paths := exact(name, workspace):
            # Empty files last: one real file is enough, however many empty ones lie beside it.
            paths.sort(key=lambda path: not workspace.files.get(path, 1))
            yield from (Match(how="exact", named=name, path=p) for p in paths[:_FILES_A_NAME])
        elif sure:
            paths = near(name, workspace) if near_misses else []
            yield from (Match(how="near", named=name, path=path) for path in paths)
            if not paths:
                yield Match(how="missing", named=name)


def _findings(matches: list[Match], context: Context) -> Findings:
    workspace = context.workspace
    evidence: list[Evidence] = []
    for match in (match for match in matches if match.named):
        with suppress(OSError):
            evidence.append(_describe(match, workspace))
    names = ", ".join(dict.fromkeys(match.named for match in matches if match.named))
    return Findings(
        matches=tuple(matches),
        evidence=tuple(evidence),
        searched=f"the names of {len(workspace.files):,} files for {names}" if names else None,
        complete=not workspace.unlisted or all(_is_settled(match) for match in matches),
    )


def _is_settled(match: Match) -> bool:
    """A whole path is looked up on disk, so it does not depend on the listing being whole."""
    name = match.named or ""
    return match.how not in ("near", "missing") or ("/" in name.rstrip("/") and not is_glob(name))


def _describe(match: Match, workspace: Workspace) -> Evidence:
    if match.path:
        note = f"a near miss for {match.named}" if match.how == "near" else None
        return quote_file(workspace, match.path, note)
    folder = dirname((match.named or "").rstrip("/"))
    while folder and not workspace.is_folder(folder):
        folder = dirname(folder)
    return quote_file(workspace, folder or ".")
