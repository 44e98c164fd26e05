#!/usr/bin/env bash
# The pinned pnpm, which need not be installed.
exec npx --yes pnpm@12.31.0 "$@"
