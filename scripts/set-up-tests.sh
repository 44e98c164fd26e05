#!/usr/bin/env bash
# Installs the real programs that the tests run. Each file in test-tools/ covers one area.
set -euo pipefail
# shellcheck source=scripts/install.sh
. "$(dirname "$0")/install.sh"

for area in "$ROOT"/scripts/test-tools/*.sh; do
  # shellcheck source=/dev/null
  . "$area"
done
