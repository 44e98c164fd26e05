#!/usr/bin/env bash
# Installs the baselines, then runs the benchmark where there is no network but loopback.
set -euo pipefail
# shellcheck source=scripts/install.sh
. "$(dirname "$0")/../scripts/install.sh"

need rg ripgrep
need socat socat
need /usr/bin/time time
cd "$ROOT/bench"
if [ ! node_modules/.installed -nt pnpm-lock.yaml ]; then
  echo "Installing the peer, @anthropic-ai/sandbox-runtime, with pnpm" >&2
  ../scripts/pnpm.sh install --frozen-lockfile --ignore-scripts --reporter=append-only --loglevel=error >&2
  touch node_modules/.installed
fi
exec bwrap --dev-bind / / --tmpfs /dev/shm --unshare-net --die-with-parent node --import ../tests/support/register.mjs index.ts "$@"
