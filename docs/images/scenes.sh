#!/bin/sh
# Makes the gallery of the four scenes, and the picture in export.md. Needs ImageMagick.
set -eu
cd "$(dirname "$0")"
flockwork=${FLOCKWORK:-../../build/src/cli/flockwork}
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

scene() {
    name=$1
    shift
    "$flockwork" render "$name" --bare --size 1120x700 -o "$scratch/$name.png" "$@"
    convert "$scratch/$name.png" -strip -sampling-factor 1x1 -quality 85 "scene-$name.jpg"
}

scene nematodes --steps 400
scene stars --steps 12000
scene fish --steps 1400
scene birds --steps 440

"$flockwork" render fl2 --brain reference --steps 20 --select 5 --diagram --trails 16 \
    --size 800x560 --zoom 1.65 --pan-x 22 --pan-y -75 -o "$scratch/forces.png"
convert "$scratch/forces.png" -strip +dither -colors 200 forces.png
