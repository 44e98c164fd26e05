# shellcheck shell=bash
# Usage, after install.sh: unpack_debian FOLDER PACKAGE...
# Servers are unpacked into .tools/FOLDER and not installed, so that no service starts and no user is added.
unpack_debian() {
  local folder=$TOOLS/$1 package
  shift
  [ ! -d "$folder" ] || return 0
  echo "Unpacking from Debian into .tools: $*" >&2
  as_root apt-get -o DPkg::Lock::Timeout=300 update -qq
  rm -rf "$folder.partial"
  mkdir -p "$folder.partial"
  (
    cd "$folder.partial" || exit
    apt-get download -qq "$@"
    for package in *.deb; do dpkg-deb --extract "$package" . && rm "$package"; done
  )
  mv "$folder.partial" "$folder"
}
