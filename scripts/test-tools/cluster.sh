# shellcheck shell=bash
# Not `need`: moreutils has another program of this name.
parallel --version 2>/dev/null | grep GNU >/dev/null || from_debian parallel
need rsync rsync
from_conda actionlint
