# shellcheck shell=sh
# What the start script shares with the script that builds a checkout. Both source this file.

say() { printf 'fmc: %s\n' "$*" >&2; }
die() { say "$@"; exit 1; }

if [ -n "${JAVA_HOME:-}" ]; then
  java=$JAVA_HOME/bin/java
  [ -x "$java" ] || die "JAVA_HOME is $JAVA_HOME, which has no bin/java; point it at a JDK, 17 or later"
else
  java=$(command -v java) || die "found no java; install a JDK, 17 or later, or set JAVA_HOME"
fi

# The JVM takes the encoding of arguments and file names from the locale, except on macOS.
[ -d /System/Library ] || export LC_ALL=C.UTF-8 LANGUAGE=

# Takes the lock $1, or fails and sets "owner". A lock is a link to its owner's process id, so that a killed owner
# blocks nobody.
take() {
  lock=$1
  owner=''
  until ln -s $$ "$lock" 2>/dev/null; do
    owner=$(readlink "$lock") && ! kill -0 "$owner" 2>/dev/null && mkdir "$lock.$owner" 2>/dev/null || return 1
    [ "$(readlink "$lock")" != "$owner" ] || rm -f "$lock"
    rmdir "$lock.$owner"
  done
  trap 'rm -f "$lock"' EXIT
  trap 'exit 130' HUP INT TERM
}
release() {
  rm -f "$lock"
  trap - EXIT HUP INT TERM
}
