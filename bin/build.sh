# shellcheck shell=sh disable=SC2034,SC2154
# The part of bin/mixrate that only a checkout has: it builds the jar on first use, and again when the sources change.

build=$root/target/launcher
jar=$build/mixrate.jar
lock=$build/lock
if is_plain "$build"; then cache=$build; fi

# Contents, not dates: dates change when nothing else does, and go backwards in a restored file.
sources=$(cd "$root" && find pom.xml .mvn bin/build.sh mixrate-core/pom.xml mixrate-core/src/main \
    mixrate-lang/pom.xml mixrate-lang/src/main mixrate-io/pom.xml mixrate-io/src/main \
    mixrate-cli/pom.xml mixrate-cli/src/main \
    -type f -exec cksum {} + | cksum)

jar_is_current() {
    [ -f "$jar" ] && [ -f "$jar.stamp" ] && IFS= read -r built <"$jar.stamp" && [ "$built" = "$sources" ]
}

# Making a link is atomic, and this one names its owner, so the lock of a killed build can be cleared.
take_lock() {
    misses=0
    announced=
    until ln -s "$$" "$lock" 2>/dev/null; do
        if ! owner=$(readlink "$lock"); then
            misses=$((misses + 1))
            [ "$misses" -lt 10 ] || fail "cannot make the symbolic link $lock"
        elif kill -0 "$owner" 2>/dev/null; then
            [ -n "$announced" ] || echo "mixrate: waiting for the build in process $owner, which holds $lock" >&2
            announced=yes
            sleep 1
        elif [ "$(readlink "$lock")" = "$owner" ]; then
            rm -f "$lock"
        fi
    done
    trap 'rm -f "$lock"' EXIT
    trap 'exit 130' HUP INT TERM
}

build_jar() {
    command -v mvn >/dev/null || fail "Maven is missing, and this checkout needs a build; install Maven 3.8 or later"
    echo "mixrate: building; this happens once, and again when the sources change" >&2
    rm -rf "$root"/mixrate-*/target/launcher "$jar.stamp" "$build"/classes-*/stamp-*
    if ! (cd "$root" && mvn -B -q -Dmixrate.launcher -pl mixrate-cli -am package) >"$build/build.log" 2>&1; then
        cat "$build/build.log" >&2
        fail "the build failed"
    fi
    # Renaming leaves a running mixrate the jar that it opened.
    mv -f "$root/mixrate-cli/target/launcher/mixrate.jar" "$jar" || fail "cannot write $jar"
    printf '%s\n' "$sources" >"$jar.stamp"
}

if ! jar_is_current; then
    require_java_17
    { mkdir -p "$build" 2>/dev/null && [ -w "$build" ]; } || fail "this checkout needs a build, and $build cannot be written"
    take_lock
    jar_is_current || build_jar </dev/null
    rm -f "$lock"
    trap - EXIT HUP INT TERM
fi
