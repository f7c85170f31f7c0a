#!/usr/bin/env bash
# Builds the wheel, lints and type-checks all Python, and tests the wheel as installed.
# Arguments go to pytest. Set PYTHON to choose the interpreter, and VENV to place its environment.
set -euo pipefail
cd "$(dirname "$0")/.."

export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/python/target}
venv=${VENV:-$CARGO_TARGET_DIR/venv}
[[ -x $venv/bin/python ]] || "${PYTHON:-python3}" -m venv "$venv"
source "$venv/bin/activate"
pip install --quiet --no-compile --requirement python/requirements-dev.txt

ruff check --no-cache
ruff format --no-cache --check
cargo fmt --manifest-path python/Cargo.toml --check

wheels=$CARGO_TARGET_DIR/test-wheel
rm -rf "$wheels"
maturin build --profile dev --compatibility linux --out "$wheels"
pip install --quiet --force-reinstall --no-deps "$wheels"/*.whl

cargo clippy --manifest-path python/Cargo.toml --no-deps -- -D warnings
mypy --cache-dir "$CARGO_TARGET_DIR/mypy"
pytest -p no:cacheprovider "$@"
