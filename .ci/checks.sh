# shellcheck shell=bash
# What the parts of install-test share. Each part runs in an empty folder of its own.
set -euo pipefail

ci=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)

check() {
    local claim=$1
    shift
    if "$@"; then
        echo "ok    $claim"
    else
        echo "FAIL  $claim"
        tail -n 12 ./*.out ./*.err
        exit 1
    fi
}

# Runs a command, and keeps its streams and exit status under a name.
run() {
    local name=$1 status=0
    shift
    "$@" >"$name.out" 2>"$name.err" || status=$?
    echo "$status" >"$name.status"
}

# Whether the run of that name succeeded, and printed something that matches.
answered() {
    [[ $(<"$1.status") == 0 ]] && grep -q -- "$2" "$1.out"
}

# Prints the block of docs/install.md that stands under this heading and is in this language.
example() {
    awk -v heading="## $1" -v fence="\`\`\`$2" '
        /^```$/ { inside = 0 }
        inside { print; found = 1 }
        /^## / { under = $0 == heading }
        under && $0 == fence { inside = 1 }
        END { exit !found }' "$ci/../docs/install.md"
}

# Runs the shell commands under a heading of docs/install.md, in a folder.
follow() (
    commands=$(example "$1" sh) && cd "$2" && sh -ec "$commands"
)

# shellcheck disable=SC2034
{
    walk=(--target 'normal(0, 1)' --sampler 'rwm(step=0.5)')
    walk_rate='^The chain converges at rate 0.9177'
    show_classes='-Xshare:on -Xlog:class+load:stderr'
    archived_main='org.mixrate.cli.Main source: shared'
}
