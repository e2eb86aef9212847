#!/bin/sh
# Installs the app that lies beside this script, in the user's own folders.
set -eu

here=$(dirname "$(readlink -f "$0")")
app=$HOME/.local/lib/atomic-desktop
bin=$HOME/.local/bin
data=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$data/applications/atomic-desktop.desktop
type=$data/mime/packages/atomic-desktop.xml
icon=$data/icons/hicolor/scalable/apps/atomic-desktop.svg
programs="atomic-desktop atomic-encounter"

fail() {
    printf '%s\n' "$1" >&2
    exit 1
}

is_ours() {
    [ "$(readlink "$bin/$1")" = "$app/$1" ]
}

tell_the_desktop() {
    if command -v update-mime-database >/dev/null && [ -d "$data/mime/packages" ]; then
        XDG_DATA_HOME=$data update-mime-database "$data/mime"
    fi
    if command -v update-desktop-database >/dev/null && [ -d "$data/applications" ]; then
        update-desktop-database -q "$data/applications"
    fi
    # Icon caches go by this folder's date.
    touch -c "$data/icons/hicolor"
}

install_app() {
    [ -x "$here/atomic-desktop" ] ||
        fail "There is no app beside this script. Run the one in the folder that the build made."
    mkdir -p "${app%/*}" "$bin" "${entry%/*}" "${type%/*}" "${icon%/*}"
    # The old app goes only once the new one is whole.
    rm -rf "$app.new"
    cp -RP "$here" "$app.new" || {
        rm -rf "$app.new"
        fail "The app could not be copied to $app."
    }
    rm -rf "$app"
    mv "$app.new" "$app"

    for name in $programs; do
        if ! is_ours "$name"; then
            ln -sT "$app/$name" "$bin/$name" 2>/dev/null ||
                printf '%s\n' "$bin/$name was there already, and is left as it is."
        fi
    done
    # ~/.local/bin may not be on the desktop's PATH. An Exec line is unescaped twice.
    quoted=$(printf %s "$app/atomic-desktop" | sed 's/["`$\\]/\\&/g; s/\\/\\\\/g; s/%/%%/g')
    {
        grep -v '^Exec=' "$app/share/atomic-desktop.desktop"
        printf 'Exec="%s" %%f\n' "$quoted"
    } >"$entry"
    # xdg-open outside GNOME and KDE takes quotes as part of the name, so drop needless ones.
    sed -i -E 's|^Exec="([[:alnum:]/._-]+)"|Exec=\1|' "$entry"
    cp "$app/share/atomic-desktop.xml" "$type"
    cp "$app/share/atomic-desktop.svg" "$icon"
    tell_the_desktop
    printf '%s\n' "Atomic Desktop is in your menu, and opens .atomic files." \
        "To remove it, run: $app/install.sh --remove"
}

remove_app() {
    for name in $programs; do
        if is_ours "$name"; then rm "$bin/$name"; fi
    done
    rm -rf "$app" "$entry" "$type" "$icon"
    tell_the_desktop
    echo "Atomic Desktop is removed. Your encounters, library and settings are still there."
}

case "$*" in
"") install_app ;;
--remove) remove_app ;;
*) fail "Usage: install.sh [--remove]" ;;
esac
