# shellcheck shell=bash
need openssl openssl
from_conda cosign
