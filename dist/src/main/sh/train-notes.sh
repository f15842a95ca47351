#!/bin/sh
# Uses notes, in this directory, and lists the classes that each of its processes loads. NOTES is the release so far.
set -eu
export HOME="$PWD/home"
mkdir -p "$HOME" classes notes/runtime/bin
cp -R "$NOTES/bin" "$NOTES/version" "$NOTES/build" notes/
ln -s "$NOTES/lib" notes/
ln -s "$NOTES/runtime" runtime
cat >notes/runtime/bin/java <<'END'
#!/bin/sh
exec "$HOME/../runtime/bin/java" -XX:DumpLoadedClassList="$HOME/../classes/$$" "$@"
END
chmod +x notes/runtime/bin/java

trap 'notes/bin/notes stop' EXIT
notes/bin/notes add milk
notes/bin/notes list
notes/bin/notes status --json
