"""A folder in a sample's sandbox, as a tar."""

from pathlib import Path

from inspect_ai.util import OutputLimitExceededError, SandboxEnvironment, sandbox

from judge.atomic import replace_file
from judge.errors import InputError
from judge.masking import mask
from judge.text import printable
from judge.workspace import NOT_THE_WORK

MAX_MEGABYTES = 100
_SECONDS = 300
# `ulimit` counts in blocks of 512 bytes, and stops tar before it fills the sandbox's disk.
_PACK = f'ulimit -c 0; ulimit -f {MAX_MEGABYTES * 2_048}; LC_ALL=C exec tar "$@"'
_STOPPED_AT_THE_LIMIT = (-25, 128 + 25)


async def archive_of(folder: str, kept: Path | None) -> bytes:
    """The folder as it is now, also saved as `kept`; or `kept` itself once the sandbox is gone."""
    try:
        box = sandbox()
    except ProcessLookupError:
        if kept and kept.is_file():
            return kept.read_bytes()
        raise InputError(
            "this sample has no sandbox, and no copy of its work was kept. To score a log again, "
            "give judge_scorer the same keep=FOLDER when it first runs"
        ) from None
    archive = await _packed(box, folder)
    if kept:
        kept.parent.mkdir(parents=True, exist_ok=True)
        replace_file(kept, archive)
    return archive


async def _packed(box: SandboxEnvironment, folder: str) -> bytes:
    made = await box.exec(["mktemp"], timeout=_SECONDS)
    if not made.success:
        raise _not_copied(folder, made.stderr)
    file, left_out = made.stdout.strip(), [f"--exclude=*/{n}/*" for n in sorted(NOT_THE_WORK)]
    try:
        command = ["sh", "-c", _PACK, "sh", "-cf", file, *left_out, "-C", folder, "."]
        done = await box.exec(command, timeout=_SECONDS)
        if done.returncode in _STOPPED_AT_THE_LIMIT:
            raise _not_copied(folder, f"it is over {MAX_MEGABYTES} MB; name a smaller folder")
        # A server that the agent left running may still be writing its log.
        if not done.success and not (done.returncode == 1 and "changed as we" in done.stderr):
            raise _not_copied(folder, done.stderr)
        return await box.read_file(file, text=False)
    except OutputLimitExceededError as error:
        raise _not_copied(folder, f"it is over {error.limit_str}; name a smaller folder") from None
    finally:
        await box.exec(["rm", "-f", file], timeout=_SECONDS)


def _not_copied(folder: str, cause: str) -> InputError:
    cause = printable(mask(" ".join(cause[:2_000].split())))[:300]
    return InputError(f"{folder} cannot be copied out of the sandbox: {cause}")
