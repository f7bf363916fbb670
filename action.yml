name: Set up gpucc
description: Installs gpucc, which builds and runs CUDA programs without a GPU, and keeps its kernel cache.
inputs:
  package:
    description: >-
      The address or path of a tarball that scripts/package wrote.
      By default, that of the release whose tag this action is used at.
    default: ''
  sha256:
    description: The tarball's checksum, to verify it.
    default: ''
outputs:
  toolkit-root:
    description: The folder that stands in for a CUDA toolkit.
    value: ${{ steps.install.outputs.toolkit-root }}
runs:
  using: composite
  steps:
    - id: install
      shell: bash
      env:
        PACKAGE: ${{ inputs.package }}
        SHA256: ${{ inputs.sha256 }}
        REPOSITORY: ${{ github.action_repository }}
        TAG: ${{ github.action_ref }}
      run: |
        : "${PACKAGE:=$GITHUB_SERVER_URL/$REPOSITORY/releases/download/$TAG/gpucc-${TAG#v}-$(uname -m).tar.gz}"
        prefix=$RUNNER_TEMP/gpucc
        if [[ ! -f $PACKAGE ]]; then
          curl --fail --silent --show-error --location --output "$prefix.tar.gz" --url "$PACKAGE"
          PACKAGE=$prefix.tar.gz
        fi
        [[ -z $SHA256 ]] || sha256sum --check --quiet <<<"$SHA256  $PACKAGE"
        mkdir -p "$prefix"
        tar -C "$prefix" --strip-components=1 -xzf "$PACKAGE"
        echo "$prefix/bin" >>"$GITHUB_PATH"
        echo "GPUCC_CACHE=$RUNNER_TEMP/gpucc-cache" >>"$GITHUB_ENV"
        {
          echo "toolkit-root=$prefix/lib/gpucc"
          echo "digest=$(head -c 16 "$prefix/lib/gpucc/libexec/gpucc-kernel.sha256")"
        } >>"$GITHUB_OUTPUT"
    # A cache is never updated, so each commit saves its own and starts from the latest.
    - uses: actions/cache@v4
      with:
        path: ${{ runner.temp }}/gpucc-cache
        key: gpucc-${{ steps.install.outputs.digest }}-${{ github.job }}-${{ github.sha }}
        restore-keys: gpucc-${{ steps.install.outputs.digest }}-${{ github.job }}-
