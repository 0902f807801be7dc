#!/usr/bin/env bash
# Every check of the viewer, the playground, the npm package and the graphs. Usage: web/check.sh PATH_TO_REF262
set -euo pipefail
REF262=$(realpath "${1:?give the path of a built ref262}")
export REF262
cd "$(dirname "$0")"

missing=()
[ -n "${CHROMIUM:-}" ] || command -v chromium >/dev/null || missing+=(chromium fonts-dejavu-core)
[ -n "${FIREFOX:-}" ] || command -v firefox-esr firefox >/dev/null || missing+=(firefox-esr)
command -v dot >/dev/null || missing+=(graphviz)
if [ ${#missing[@]} -gt 0 ]; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
fi
if [ ! -d "$(rustc --print target-libdir --target wasm32-unknown-unknown)" ]; then
  toolchain=$(realpath -m ../target/web/toolchain)
  [ -x "$toolchain/bin/rustc" ] ||
    micromamba create -y -q -p "$toolchain" -c conda-forge rust=1.96 rust-std-wasm32-unknown-unknown=1.96
  wasm_path=$toolchain/bin:$PATH
fi

npm ci --no-audit --no-fund --ignore-scripts
npm run --silent lint
cargo fmt --package ref262-wasm --check
cargo clippy --package ref262-wasm --no-deps -- -D warnings
PATH=${wasm_path:-$PATH} npm run --silent build
npm run --silent extension >/dev/null
npm test

# Earlier versions of Node start a module in another phase of the loop.
NODE=$(command -v node)
if [[ $(node --version) != v26.* ]]; then
  peer=$(realpath -m ../target/web/node26)
  [ -x "$peer/bin/node" ] || micromamba create -y -q -p "$peer" -c conda-forge nodejs=26
  NODE=$peer/bin/node
fi
NODE=$NODE node ordering/compare.js "$REF262" 20
