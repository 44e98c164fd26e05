# shellcheck shell=bash
need git-lfs git-lfs
