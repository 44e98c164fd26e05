#!/usr/bin/env bash
# npm runs this to pack Sealane or to install it from git. It installs no build tools first, so this does.
set -euo pipefail
cd "$(dirname "$0")/.."

# `pnpm install` runs it too, and needs no build.
[[ ${npm_config_user_agent:-} != pnpm/* ]] || exit 0

# After `npm install -g`, these would send the packages below to the global folder.
unset npm_config_global npm_config_prefix npm_config_location npm_config_dry_run
[ -d scripts/node_modules ] || scripts/pnpm.sh install --prod --frozen-lockfile --ignore-scripts >&2
node scripts/build.mjs
