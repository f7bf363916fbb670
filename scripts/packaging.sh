# shellcheck shell=bash
# Functions for the scripts that write packages. They take the build folder from $build.

# Sets version, and name, which is the top folder of every tarball, so that one
# unpacks over another. Each PACKAGE is put together in $stage/PACKAGE/$name.
start_packaging() {
  version=$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$build/CMakeCache.txt")
  name=gpucc-$version-$(uname -m)
  stage=$build/stage
  rm -rf "$stage"
}

# Usage: write_packages PACKAGE FOLDER [CPACK_OPTION]...
# Writes a tarball and a Debian package.
write_packages() {
  mkdir -p "$2"
  chmod -R u+w,go=rX "$stage/$1"
  # A bare system has gzip, but neither xz nor zstd.
  tar -C "$stage/$1" --owner=0 --group=0 --sort=name -czf "$2/$1${name#gpucc}.tar.gz" "$name"
  cpack --config "$build/CPackConfig.cmake" -B "$stage/deb" -D CPACK_DEBIAN_PACKAGE_NAME="$1" \
    -D CPACK_INSTALL_CMAKE_PROJECTS= -D CPACK_INSTALLED_DIRECTORIES="$stage/$1/$name;/usr" "${@:3}" >/dev/null
  mv "$stage"/deb/*.deb "$2"
}
