# shellcheck shell=bash
need jq jq
need ip iproute2
need shellcheck shellcheck
need script bsdutils
conda_folder node-lts nodejs=24
