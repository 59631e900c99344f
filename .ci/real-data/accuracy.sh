#!/usr/bin/env bash
# With no settings: the test error on three public tables, exact on model and RTL, and within 2% of
# double precision.
set -euo pipefail
out=$(mktemp -d)
trap 'rm -rf "$out"' EXIT

while read -r table bound; do
  build/bin/cmacsim run "../shared/data/$table" --out "$out" --no-report >"$out/summary" ||
    { cat "$out/summary" && exit 1; }
  /usr/bin/python3 - "$out/results.json" "$table" "$bound" <<'END'
import json
import sys

accuracy = json.load(open(sys.argv[1]))["accuracy"]
fixed, reference = accuracy["test_rmse"], accuracy["reference_test_rmse"]
print(f"{sys.argv[2]}: test RMSE {fixed:.3f}, reference {reference:.3f}, bound {sys.argv[3]}")
sys.exit(fixed > float(sys.argv[3]) or abs(fixed / reference - 1) > 0.02)
END
done <<'END'
power-plant.txt 3.9
concrete.txt 5.8
airfoil.dat 2.4
END
