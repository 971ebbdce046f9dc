#!/bin/sh
# Starts Caddy for the name in TABLE_URL, which may be written with or without https:// and a path.
set -eu
name=${TABLE_URL#*://}
TABLE_NAME=${name%%/*} exec caddy run --adapter caddyfile --config "$(dirname "$0")/Caddyfile"
