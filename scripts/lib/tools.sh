# shellcheck shell=bash
# Installs what the suites and CI need. Each function fails rather than let a suite be skipped.
tools=${CORONER_TOOLS:-${TMPDIR:-/tmp}/coroner-tools}

# It runs in a subshell, so that its trap is its own.
need_debian() (
  local package missing=() sudo=()
  for package in "$@"; do
    [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || sudo=(sudo)
  # Their own services would listen on every address, so none may start.
  local policy=/usr/sbin/policy-rc.d
  if [[ ! -e $policy ]]; then
    # shellcheck disable=SC2064 # The locals are gone by the time the trap runs.
    trap "${sudo[*]} rm -f $policy" EXIT
    trap 'exit 130' INT TERM HUP
    "${sudo[@]}" install -m 755 <(printf '#!/bin/sh\nexit 101\n') "$policy"
  fi
  "${sudo[@]}" apt-get -qq update || true
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq install -y --no-install-recommends "${missing[@]}" >/dev/null
)

# need_conda FOLDER PROGRAM PACKAGE...
need_conda() {
  [[ ! -x $1/bin/$2 ]] || return 0
  if ! command -v micromamba >/dev/null; then
    echo "This suite installs ${*:3} from conda-forge. Install micromamba, and run it again." >&2
    return 1
  fi
  micromamba create -y -q -c conda-forge -p "$1" "${@:3}"
}

need_jdk8() {
  export CORONER_JDK8=$tools/jdk-8
  need_conda "$CORONER_JDK8" java openjdk=8
}

need_spark() {
  export CORONER_SPARK=$tools/pyspark-3.5.5
  need_conda "$CORONER_SPARK" spark-submit pyspark=3.5.5 python=3.11
}

need_spark4() {
  export CORONER_SPARK4=$tools/pyspark-4.1.2
  need_conda "$CORONER_SPARK4" spark-submit pyspark=4.1.2 python=3.11
}

need_airflow() {
  export CORONER_AIRFLOW=$tools/airflow-3.1.8
  need_conda "$CORONER_AIRFLOW" airflow apache-airflow=3.1.8 'sqlalchemy<2.1' # It fails to start with 2.1.
}
