#!/usr/bin/env bash
# Builds the playground and serves it on 127.0.0.1. Usage: web/serve.sh [PORT]
set -euo pipefail
cd "$(dirname "$0")"

./build.sh
exec npx vite preview --host 127.0.0.1 --port "${1:-8092}"
