# shellcheck shell=bash
# Shared by the scripts that build. Everything here writes to stderr, leaving stdout to the program.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

build_packages=(g++ cmake ninja-build libabsl-dev libtbb-dev libspdlog-dev libcli11-dev
  nlohmann-json3-dev libboost-math-dev libuchardet-dev)
# shellcheck disable=SC2034
test_packages=("${build_packages[@]}" libgtest-dev libgmock-dev libbenchmark-dev)

# Installs those of the named Debian packages that are missing. Elsewhere CMake says what it lacks.
install_packages() {
  command -v apt-get >/dev/null || return 0
  local installed package missing=() as_root=()
  installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
  for package in "$@"; do
    grep -qxF "installed $package" <<<"$installed" || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing with apt-get: ${missing[*]}" >&2
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq >&2 </dev/null
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 </dev/null
}

# build_preset PRESET [TARGET...]
# Brings build/PRESET up to date, silently if it already is. The lock lets two scripts share a pipe.
build_preset() {
  local preset=$1 folder=$root/build/$1
  shift
  mkdir -p "$folder"
  (
    flock 9
    if [[ $root/CMakePresets.json -nt $folder/build.ninja ]]; then
      echo "Building in $folder; the first time takes a few minutes." >&2
      cmake -S "$root" --preset "$preset" --log-level=WARNING >&2
      ninja -C "$folder" "$@" >&2
    elif ! ninja -C "$folder" "$@" >"$folder/build.log" 2>&1; then
      cat "$folder/build.log" >&2
      exit 2
    fi
  ) 9>"$folder/lock" </dev/null
}
