# shellcheck shell=bash
need ssh openssh-client
need sshd openssh-server
need openssl openssl
from_conda zizmor
