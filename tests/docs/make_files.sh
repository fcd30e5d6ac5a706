#!/bin/sh
# Makes the files that the manual's commands name. Usage: make_files.sh CHECKOUT MARBLES FOLDER
set -eu
root=$1 marbles=$2
rm -rf "$3"
mkdir -p "$3/mine" "$3/src/derby/art"
cd "$3"

ffmpeg -nostdin -v error -f lavfi -i testsrc=s=96x96 -frames:v 1 photo.jpg
ffmpeg -nostdin -v error -f lavfi -i sine=d=1 song.mp3
cp photo.jpg cat.jpg
cp photo.jpg me.heic
echo '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="30"><circle r="20"/></svg>' >logo.svg
printf 'Name,Tickets\nAnn,2\nBo,1\nCy,1\nDi,1\n' >entrants.csv
cp "$root/modules/zigzag.module" mine/slide.module

"$marbles" new cat --picture cat.jpg --lanes 3 --rows 3 --colors 2
"$marbles" bake cat
cp -a cat my-episode
"$marbles" new episodes/cascade --picture cat.jpg --machine cascade --lanes 12 --rows 12
