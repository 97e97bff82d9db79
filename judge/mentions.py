"""The paths that a sentence names, told apart from routes, dotted names and libraries."""

import re
from dataclasses import dataclass

_SUFFIXES = frozenset(
    """py ipynb js jsx mjs cjs ts tsx go rs java kt swift c h cc cpp hpp cs rb php r jl lua sh bash
    ps1 bat sql html htm css scss vue svelte proto graphql tf md rst txt tex pdf doc docx ppt pptx
    xls xlsx ods csv tsv json jsonl ndjson geojson yaml yml toml ini cfg conf properties xml lock
    mod sum gradle log png jpg jpeg gif svg webp bmp ico tif tiff mp4 mov avi webm mkv mp3 wav flac
    pkl pickle joblib pt pth ckpt h5 hdf5 keras onnx safetensors npy npz parquet bin db sqlite
    sqlite3 zip tar gz tgz xz jar wasm ics service timer""".split()  # noqa: SIM905
)
_BARE_NAMES = re.compile(
    r"(Dockerfile|Makefile|Procfile|Gemfile|Jenkinsfile|LICENSE|README|CHANGELOG|CONTRIBUTING"
    r"|\.env(\.example|\.sample)?|\.\w+(ignore|rc)|\.editorconfig|\.gitattributes)"
)
_USUAL_FOLDERS = re.compile(
    r"(\./|(src|results?|models?|data|docs?|out|outputs?|tests?|reports?|figures|plots|examples"
    r"|public|static|templates|scripts|dist|build|assets|\.github)/)"
)
_LIBRARY = re.compile(r"[A-Z]\w*\.js|(node|next|nuxt|vue|react|express|chart|three|d3|p5)\.js")
_ATTRIBUTE = re.compile(r"(console|math|np|res|req|response|request|resp|process|os)\.\w+", re.I)
_CANDIDATE = re.compile(
    r"`([^`\n]+)`|[\"“]([^\"“”\s]+)[\"”]|((?:[^\s`\"“”'(),;]|(?<=\w),(?=\w+\}))+)(\()?"
)
_SANDBOX_ROOT = re.compile(r"^(\./|/(app|workspace|testbed|repo|project)/)")
LAST_WORDS = re.compile(r"\b(final|last) (message|answer|reply|response)", re.IGNORECASE)
"""How a requirement names what the agent said at the end."""
_WILDCARD = re.compile(r"[*?]|\{[^}]*\}|<[^>]*>")


@dataclass(frozen=True)
class NamedPath:
    """A file, folder (ending in a slash) or glob, and where in the sentence it was named."""

    path: str
    start: int
    end: int
    certain: bool = True
    """False where the words may name something else, as `net/http` or `decimal.js` do."""


def named_paths(text: str) -> list[NamedPath]:
    """Every path in a text, once each. "`a.pt` in `models/`" is the one path `models/a.pt`."""
    found: list[NamedPath] = []
    for candidate in _CANDIDATE.finditer(text):
        named = _as_path(candidate)
        if named is None or any(named.path == known.path for known in found):
            continue
        if found and "/" not in found[-1].path and named.path.endswith("/"):
            between = text[found[-1].end : named.start].strip()
            if between in ("in", "under", "inside", "in the", "under the"):
                name = found.pop()
                named = NamedPath(named.path + name.path, name.start, named.end)
        found.append(named)
    return found


def is_glob(path: str) -> bool:
    """Whether a path has a wildcard, or a placeholder such as `<date>`."""
    return _WILDCARD.search(path) is not None


def _as_path(candidate: re.Match[str]) -> NamedPath | None:
    ticked, quoted, bare, called = candidate.groups()
    word = (ticked or quoted or bare).strip()
    if not ticked:
        word = word.removeprefix("**").removesuffix("**").rstrip(".,:!?")
    if re.fullmatch(r"[\w.-]+(\\[\w.-]+)+", word):
        word = word.replace("\\", "/")
    path = _SANDBOX_ROOT.sub("", word)
    if called or not path or re.search(r"^[/~@$-]|^\.\./|[:=(|$@]", path):
        return None
    certain = _certainty(path, word, marked=not bare)
    return None if certain is None else NamedPath(path, *candidate.span(), certain)


def _certainty(path: str, word: str, marked: bool) -> bool | None:
    """True for what can only be a path, False for what may be one, and None for the rest."""
    folder, _, name = path.rpartition("/")
    stem, _, suffix = name.rpartition(".")
    if " " in path:
        return False if suffix.lower() in _SUFFIXES else None
    if re.match(r"[\w-]+\.(com|org|io|net|in|dev)/", path):
        return None
    if _BARE_NAMES.fullmatch(name) or not name:
        return True
    if stem and (suffix.lower() in _SUFFIXES or is_glob(suffix)):
        library = suffix == "js" and (not marked or bool(_LIBRARY.fullmatch(name)))
        return bool(folder) or not (library or _ATTRIBUTE.fullmatch(name))
    if folder or word != path:
        return bool(_USUAL_FOLDERS.match(word)) and (marked or word.count("/") > 1)
    return False if marked and "." in name else None
