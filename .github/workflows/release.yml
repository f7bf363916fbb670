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
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - id: package
        run: |
          scripts/package
          tarball=build/packages/gpucc-${GITHUB_REF_NAME#v}-x86_64.tar.gz
          test -f "$tarball" || { echo "The tag is not the version in CMakeLists.txt." >&2; exit 1; }
          echo "tarball=$tarball" >>"$GITHUB_OUTPUT"
        shell: bash -el {0}
      - uses: ./
        with:
          package: ${{ steps.package.outputs.tarball }}
      - run: gpucc -arch=sm_89 -run -o build/vector_add examples/vector_add.cu
      - env:
          GH_TOKEN: ${{ github.token }}
        working-directory: build/packages
        run: gh release create "$GITHUB_REF_NAME" --generate-notes ./*.tar.gz ./*.deb conda/*/*.conda SHA256SUMS
