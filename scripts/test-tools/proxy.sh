# shellcheck shell=bash
need_server nginx nginx-light nginx
need openssl openssl
