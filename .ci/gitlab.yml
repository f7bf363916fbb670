# For a CUDA project's .gitlab-ci.yml. A job that extends .gpucc has gpucc on its
# PATH. GPUCC_PACKAGE is the address of a tarball that scripts/package wrote.
.gpucc:
  variables:
    GPUCC_CACHE: $CI_PROJECT_DIR/.gpucc-cache
  cache:
    key: gpucc-$CI_JOB_NAME_SLUG
    paths: [.gpucc-cache]
  before_script:
    - prefix=$(mktemp -d)
    - curl --fail --silent --show-error --location --output "$prefix/gpucc.tar.gz" --url "$GPUCC_PACKAGE"
    - tar -C "$prefix" --strip-components=1 -xzf "$prefix/gpucc.tar.gz"
    - export PATH="$prefix/bin:$PATH"
