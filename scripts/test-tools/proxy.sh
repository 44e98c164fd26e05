# shellcheck shell=bash
need nginx nginx-light
need openssl openssl
