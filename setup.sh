#!/usr/bin/env bash
# Installs the judge into .venv.
#   --dev    also the tools for tests and checks, and the `cluster` and `media` extras
#   --small  without the `local` extra, so without PyTorch: `local` then means rules alone
# TORCH_INDEX may name a package index that has PyTorch's CPU builds.
set -euo pipefail
cd "$(dirname "$0")"

case "${1:-}" in
  "") extras="[local,browser]" ;;
  --dev) extras="[local,browser,cluster,media,dev]" ;;
  --small) extras="" ;;
  *) echo "usage: ./setup.sh [--dev | --small]" >&2; exit 2 ;;
esac

if [ ! -x .venv/bin/pip ]; then
  for python in "${PYTHON:-python3}" python3.13 python3.12 python3.11 ""; do
    [ -n "$python" ] || { echo "Python 3.11 or newer is needed." >&2; exit 2; }
    "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && break
  done
  "$python" -m venv .venv
fi
pip=(.venv/bin/python -m pip --disable-pip-version-check)

has_torch() { .venv/bin/python -c 'import importlib.util as u, sys; sys.exit(not u.find_spec("torch"))'; }

# On Linux, an open range takes a CUDA build, which the judge has no use for.
if [ -n "$extras" ] && [ "$(uname)" = Linux ] && ! has_torch; then
  echo "Installing PyTorch's CPU build (0.2 GB to download)." >&2
  if ! "${pip[@]}" install -qq ${TORCH_INDEX:+--extra-index-url "$TORCH_INDEX"} 'torch==2.13.0+cpu'; then
    echo "pip offers no CPU build here, so the default one follows: up to 3 GB to download and" >&2
    echo "5.5 GB on disk. To avoid that, press Ctrl-C, and set TORCH_INDEX or pass --small." >&2
    [ -t 0 ] && sleep 10
  fi
fi

echo "Installing agentic-judge$extras and what it needs (under 1 GB)." >&2
"${pip[@]}" install -qq -e ".$extras"
# pip compiles no editable package, and where Python may not write bytecode each start would.
.venv/bin/python -m compileall -q -x '/examples/' judge modules calibration
