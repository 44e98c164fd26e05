# shellcheck shell=bash
need ssh openssh-client
need_server sshd openssh-server ssh
need openssl openssl
from_conda zizmor
# sshd needs it when it runs as root, and only its service would create it.
if [ "$(id -u)" = 0 ]; then mkdir -p /run/sshd; fi
