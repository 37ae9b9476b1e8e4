#!/usr/bin/env bash
# Saves what a released fmc makes, for ReleasedIT: make.sh PATH/TO/RELEASED/fmc format-N
# Run it once for each model format. What it wrote is never edited.
set -euo pipefail
fmc=$1
cd "$(dirname "$0")"
out=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$out"
"$fmc" plugin build ../../../../../examples/huber --out "$out/huber.jar"

# Keeps a run's model, experiment and codebooks, and what `encode` and `evaluate` make of its data.
keep() {
  local name=$1 data=$2
  shift 2
  "$fmc" "$@" --plugins "$out/huber.jar" --out "$work/$name" >/dev/null
  mkdir "$out/$name"
  cp "$work/$name"/{model.fmc,codebook*.csv} "$out/$name"
  sed "s#$PWD#../..#g" "$work/$name/experiment.json" >"$out/$name/experiment.json"
  "$fmc" encode "$out/$name" ${data:+"data/$data"} --plugins "$out/huber.jar" >"$out/$name/encoded.csv"
  "$fmc" evaluate "$out/$name" ${data:+"data/$data"} --plugins "$out/huber.jar" >"$out/$name/evaluated.json"
}
train() { keep "$1" "$2" train "data/$2" "${@:3}"; }
run() {
  echo "{\"data\": {\"type\": \"ring\", \"rows\": 60, \"noise\": 0.1}, $2}" >"$work/$1.json"
  keep "$1" '' run "$work/$1.json"
}

train map flowers.csv --clusters 3
train quantiser flowers.csv --codes 3
train supervised flowers.csv --map 3x3 --set supervision=0.3 --set holdout=0.2
train projected flowers.csv --codes 4 --set 'transforms=["log","range",{"type":"pca","components":2}]'
train one-hot flowers.csv --codes 4 --set 'transforms=[{"type":"one-hot","columns":["species"]}]'
train manhattan flowers.csv --codes 3 --set pipeline.error=manhattan
train plug-in flowers.csv --codes 3 --set pipeline.error=huber
train online flowers.csv --map 3x4 --set optimiser.type=online
train semicolons wells.csv --map 2x3
train cytometry cells.fcs --map 3x3 --clusters 3
train array rows.npy --codes 2
train image rows.png --codes 2
train workbook rows.xlsx --codes 2
train arff rows.arff --codes 2
train parquet indexed.parquet --codes 2

line='"lattice": {"type": "grid", "shape": [4]}, "kernels": [{"type": "gaussian", "sigma": 0.7}]'
branches="\"branches\": [{\"name\": \"a\", \"columns\": [0], $line}, {\"name\": \"b\", \"columns\": [1], $line}]"
run channel '"pipeline": {"lattice": {"type": "set", "size": 8}, "kernels": [{"type": "binary-symmetric", "flip": 0.05}]}'
run soft "\"pipeline\": {$line, \"encoder\": \"soft\"}"
run sampled "\"pipeline\": {$line, \"encoder\": \"sampled\"}"
run table "\"pipeline\": {$line, \"encoder\": \"table\"}, \"optimiser\": {\"epochs\": 20}"
run sigmoid '"pipeline": {"lattice": {"type": "set", "size": 4}, "encoder": {"type": "sigmoid", "samples": 2}}, "optimiser": {"epochs": 50}'
run swap "\"pipeline\": {$branches, \"coupling\": {\"type\": \"swap\", \"probability\": 0.25}}"
run layer "\"pipeline\": {$branches, \"coupling\": {\"type\": \"layer\", \"pipeline\": {$line}, \"epochs\": 5, \"selfSupervised\": true}}, \"optimiser\": {\"epochs\": 5}"
