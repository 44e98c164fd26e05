# shellcheck shell=bash
need jq jq
need ip iproute2
need shellcheck shellcheck
