# shellcheck shell=bash
need chromium chromium
need xmllint libxml2-utils
from_conda actionlint
