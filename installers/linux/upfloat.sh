#!/bin/sh
# The command line.
# This Python's OpenSSL does not know where the system keeps its certificates.
for certificates in /etc/ssl/certs/ca-certificates.crt /etc/pki/tls/certs/ca-bundle.crt /etc/ssl/ca-bundle.pem; do
    [ -f "$certificates" ] && export SSL_CERT_FILE="${SSL_CERT_FILE:-$certificates}"
done
exec "$(dirname "$(readlink -f "$0")")/python" -m upfloat "$@"
