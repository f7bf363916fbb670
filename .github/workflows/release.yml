# Builds the packages, tries the tarball, and attaches them to the release of a tag such as v0.1.0.
name: Release
on:
  push:
    tags: ['v*']
permissions:
  contents: write
jobs:
  release:
    runs-on: ubuntu-24.04
    # Its Gloo goes into the package of NCCL, and its flang into that of Fortran.
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends bzip2 ca-certificates curl g++ gh git libgloo-dev
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - id: package
        run: |
          scripts/package
          tarball=build/packages/gpucc-${GITHUB_REF_NAME#v}-x86_64.tar.gz
          test -f "$tarball" || { echo "The tag is not the version in CMakeLists.txt." >&2; exit 1; }
          echo "tarball=$tarball" >>"$GITHUB_OUTPUT"
        shell: bash -el {0}
      - run: |
          scripts/setup --fortran
          scripts/package-fortran
          cd build/packages
          mv ../packages-fortran/* optional
          sha256sum optional/gpucc-fortran* >>SHA256SUMS
        shell: bash -el {0}
      - uses: ./
        with:
          package: ${{ steps.package.outputs.tarball }}
      - run: gpucc -arch=sm_89 -run -o build/vector_add examples/vector_add.cu
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        working-directory: build/packages
        run: gh release create "$GITHUB_REF_NAME" --generate-notes ./*.tar.gz ./*.deb optional/* conda/*/*.conda SHA256SUMS
