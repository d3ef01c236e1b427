#!/usr/bin/env bash
# Packs the project as it is built, installs the tarball outside the checkout, and runs `analyze` and `serve` from it.
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
server=
finish() {
  if [[ -n $server ]]; then kill "$server" 2>/dev/null && wait "$server" || true; fi
  rm -rf "$work"
}
trap finish EXIT
fail() {
  echo "install check: $1" >&2
  cat "$work"/*.log >&2
  exit 1
}

cd "$work"
(cd "$root" && npm pack --pack-destination "$work") >pack.log 2>&1 || fail 'npm pack failed'
echo '{ "private": true, "type": "module" }' >package.json
# --engine-strict fails on a dependency that has dropped this Node. That is why package.json pins Fastify's
# light-my-request, whose later versions bring a cookie parser for Node 22.
npm install --engine-strict --no-audit --no-fund --prefer-offline ./aspectrank-*.tgz >install.log 2>&1 || fail 'npm install failed'
aspectrank=$work/node_modules/.bin/aspectrank

{
  echo 'Stars,Review'
  for _ in {1..20}; do
    echo '1,The battery is terrible and the screen is dim.'
    echo '5,The battery is excellent and the price is fair.'
  done
} >phone.csv

"$aspectrank" analyze phone.csv --json >analysis.jsonl 2>analyze.log || fail 'analyze failed'
grep -q '"id":"battery"' analysis.jsonl || fail 'analyze did not rank the battery'
"$aspectrank" analyze phone.csv --analyzer classic --report report.html >classic.log 2>&1 || fail 'the classic report failed'
grep -q battery report.html || fail 'the report does not hold the battery'
node -e "import('aspectrank').then(({ analyze }) => process.exit(analyze ? 0 : 1))" || fail 'the library does not load'

"$aspectrank" serve --data data --port 0 >serve.log 2>&1 &
server=$!
eventually() {
  for _ in {1..300}; do
    if "$@"; then return; fi
    sleep 0.2
  done
  return 1
}
find_url() { url=$(grep -om1 'http://[0-9.]*:[0-9]*' serve.log); }
serves() {
  node -e "fetch(process.argv[1]).then((reply) => reply.text()).then((text) => process.exit(text.includes(process.argv[2]) ? 0 : 1))" "$url$1" "$2"
}
eventually find_url || fail 'serve did not start'
"$aspectrank" feed phone.csv --url "$url" >feed.log 2>&1 || fail 'feed failed'
eventually serves /v1/products/phone/ranking '"id":"battery"' || fail 'serve did not rank the battery'
serves / '<script' || fail 'serve has no dashboard'

echo "The tarball installs and runs on Node $(node --version)."
