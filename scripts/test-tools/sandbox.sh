# shellcheck shell=bash
# shellcheck source=scripts/unpack-debian.sh
. "$ROOT/scripts/unpack-debian.sh"

# A Docker Engine that the tests start for themselves.
[ -d "$TOOLS/docker" ] || from_debian libdevmapper1.02.1 libseccomp2
unpack_debian docker docker.io containerd runc busybox-static
