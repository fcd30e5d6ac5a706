#!/bin/sh
# Unpacks Debian's arm64 packages, and all that they depend on, into a new folder to build against.
# Usage: arm64_sysroot.sh FOLDER PACKAGE...
# It uses this system's apt sources, needs no root and installs nothing.
set -eu
sysroot=$(realpath -m "$1")
shift
work=$sysroot.unfinished
rm -rf "$work"
mkdir -p "$work/lists/partial" "$work/archives/partial" "$work/root"

cat >"$work/apt.conf" <<END
#clear APT::Architectures;
#clear APT::Update;
APT::Architecture "arm64";
APT::Sandbox::User "$(id -un)";
Acquire::Languages "none";
Dir::Cache "$work";
Dir::Cache::pkgcache "";
Dir::State "$work";
Dir::State::status "/dev/null";
END
apt-get -qq -c "$work/apt.conf" update
apt-get -qq -c "$work/apt.conf" install --download-only --no-install-recommends "$@"
for package in "$work"/archives/*.deb; do
    dpkg-deb --extract "$package" "$work/root"
done

# An absolute link would lead out to this system's own files.
find "$work/root" -type l -lname '/*' | while read -r link; do
    ln -sfnr "$work/root$(readlink "$link")" "$link"
done
mv -T "$work/root" "$sysroot"
rm -r "$work"
