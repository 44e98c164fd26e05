# shellcheck shell=bash
need openssl openssl
need strace strace
from_conda cosign
