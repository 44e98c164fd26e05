#!/usr/bin/env bash
# npm runs this to pack Sealane or to install it from git. It installs no build tools first, so this does.
set -euo pipefail
cd "$(dirname "$0")/.."

# `pnpm install` runs it too, and needs no build.
[[ ${npm_config_user_agent:-} != pnpm/* ]] || exit 0

# For `npm install -g <git URL>`, npm first links its temporary clone into the global folder. It would then unpack
# Sealane through that link, and delete the clone. So the link gives way to a folder.
installed=${npm_config_global_prefix:-}/lib/node_modules/sealane
if [[ -n ${_PACOTE_NO_PREPARE_:-} && -L $installed && $installed -ef . ]]; then
  rm "$installed"
  mkdir "$installed"
  exit 0
fi

# After `npm install -g`, these would send the packages below to the global folder.
unset npm_config_global npm_config_prefix npm_config_location npm_config_dry_run
[ -d scripts/node_modules ] || scripts/pnpm.sh install --prod --frozen-lockfile --ignore-scripts >&2
node scripts/build.mjs
