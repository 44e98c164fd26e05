#!/usr/bin/env bash
# Installs what Sealane needs to run.
set -euo pipefail
# shellcheck source=scripts/install.sh
. "$(dirname "$0")/install.sh"

need git git
need bwrap bubblewrap
