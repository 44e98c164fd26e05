# shellcheck shell=bash
# A Docker Engine that the tests start for themselves. It is unpacked, not installed, so that no service starts.
if [ ! -d "$TOOLS/docker" ]; then
  echo "Unpacking from Debian into .tools: docker.io containerd runc busybox-static" >&2
  from_debian libdevmapper1.02.1 libseccomp2
  as_root apt-get -o DPkg::Lock::Timeout=300 update -qq
  rm -rf "$TOOLS/docker.partial"
  mkdir -p "$TOOLS/docker.partial"
  (
    cd "$TOOLS/docker.partial" || exit
    apt-get download -qq docker.io containerd runc busybox-static
    for package in *.deb; do dpkg-deb --extract "$package" . && rm "$package"; done
  )
  mv "$TOOLS/docker.partial" "$TOOLS/docker"
fi
