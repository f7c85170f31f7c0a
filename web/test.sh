#!/usr/bin/env bash
# Builds, lints and type-checks the playground, and tests it in Chromium.
# Set CHROMIUM to the browser's path if it is not on the PATH. As root, Debian's is installed.
set -euo pipefail
cd "$(dirname "$0")"
source ./toolchain.sh

find_chromium() {
  type -P "${CHROMIUM:-chromium}" chromium-browser google-chrome | head -n 1 || true
}

if [[ -z $(find_chromium) ]]; then
  [[ $EUID == 0 ]] && command -v apt-get >/dev/null || fail "install Chromium, or set CHROMIUM"
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends chromium >/dev/null
fi

./build.sh

export CARGO_TARGET_DIR=target
cargo fmt --check
cargo clippy --release --package queens-web --target $wasm --no-deps -- -D warnings
cargo clippy --package bindgen -- -D warnings
npx biome ci --error-on-warnings
npx tsc

CHROMIUM=$(find_chromium) npx playwright test --project=tests "$@"
