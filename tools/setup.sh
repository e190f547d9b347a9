# shellcheck shell=bash
# Shared by the scripts that build. Everything here writes to stderr, leaving stdout to the program.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

build_packages=(ninja-build libabsl-dev libtbb-dev libspdlog-dev libcli11-dev
  nlohmann-json3-dev libtoml11-dev libboost-math-dev libutfcpp-dev libre2-dev)
# shellcheck disable=SC2034
test_packages=("${build_packages[@]}" libgtest-dev libgmock-dev libbenchmark-dev minisat cadical)

uses_apt() { [[ -z ${SHUNT_NO_APT:-} ]] && command -v apt-get >/dev/null; }

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi >&2 </dev/null
}

refuse() {
  echo "shunt: $*" >&2
  exit 2
}

# at_least MINIMUM TEXT: whether the first version in the text is that new.
at_least() {
  local version
  version=$(grep -oE '[0-9]+\.[0-9.]+' <<<"$2" | head -n 1) && printf '%s\n' "$1" "$version" | sort -VC
}

# The version that apt would install.
offered() { LC_ALL=C apt-cache policy "$1" 2>/dev/null | sed -n 's/^  Candidate: //p'; }

is_new_compiler() {
  # shellcheck disable=SC2086 # CXX may be several words, as in "ccache g++".
  $1 -x c++ -E - >/dev/null 2>&1 <<'END'
#if __GNUC__ < 12 && __clang_major__ < 14
#error
#endif
END
}

# Sets CXX, unless the user has. Ubuntu 22.04's own compiler is too old, but it offers g++-12.
find_compiler() {
  local compiler
  [[ -z ${CXX:-} ]] || { is_new_compiler "$CXX"; return; }
  for compiler in c++ g++-14 g++-13 g++-12 clang++; do
    if is_new_compiler "$compiler"; then export CXX=$compiler && return; fi
  done
  return 1
}

# Stops at a compiler or CMake that is too old, and would be used whatever is installed.
check_toolchain() {
  if [[ -n ${CXX:-} ]] && ! find_compiler; then
    refuse "CXX is $CXX, but the build needs GCC 12 or Clang 14, or newer."
  fi
  if command -v cmake >/dev/null && ! at_least 3.22 "$(cmake --version)"; then
    refuse "the build needs CMake 3.22 or newer, first on the PATH. See docs/installing.md."
  fi
}

# Adds to `missing` what the toolchain lacks, or stops if apt offers nothing new enough.
complete_toolchain() {
  if find_compiler; then
    :
  elif uses_apt && at_least 12 "$(offered g++)"; then
    missing+=(g++)
  elif uses_apt && at_least 12 "$(offered g++-12)"; then
    missing+=(g++-12)
  else
    refuse "the build needs GCC 12 or Clang 14, or newer. See docs/installing.md."
  fi
  if ! command -v cmake >/dev/null; then
    { uses_apt && at_least 3.22 "$(offered cmake)"; } ||
      refuse "the build needs CMake 3.22 or newer. See docs/installing.md."
    missing+=(cmake)
  fi
}

# Installs the toolchain and the named Debian packages, where they are missing. Without apt, CMake
# says what it lacks.
install_packages() {
  local installed package missing=()
  check_toolchain
  if uses_apt; then
    installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
    for package in "$@"; do
      grep -qxF "installed $package" <<<"$installed" || missing+=("$package")
    done
    if ((${#missing[@]})) || ! find_compiler || ! command -v cmake >/dev/null; then
      echo "Some packages are missing. Asking apt-get for them; SHUNT_NO_APT=1 skips this." >&2
      as_root apt-get update -qq || refuse "apt-get failed. Without root, see docs/installing.md."
    fi
  fi
  complete_toolchain
  ((${#missing[@]})) || return 0
  echo "Installing with apt-get: ${missing[*]}" >&2
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}"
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
      find_compiler
      cmake -S "$root" --preset "$preset" --log-level=WARNING >&2
      ninja -C "$folder" "$@" >&2
    elif ! ninja -C "$folder" "$@" >"$folder/build.log" 2>&1; then
      cat "$folder/build.log" >&2
      exit 2
    fi
  ) 9>"$folder/lock" </dev/null
}
