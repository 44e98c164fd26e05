# shellcheck shell=bash
/usr/bin/python3 -c 'import ensurepip' 2>/dev/null || from_debian python3-venv
from_conda cargo rust
if [ ! -d "$TOOLS/pnpm/node_modules/pnpm" ]; then
  echo "Installing from npm into .tools: pnpm" >&2
  npm install --prefix "$TOOLS/pnpm" --no-audit --no-fund --loglevel=error pnpm@10 >/dev/null
fi
