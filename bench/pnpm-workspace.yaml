# A workspace of its own, so that only `make bench` installs the peer.
packages: []
