# What .ci/window.sh needs to show and drive the window with no display.
window_packages=(xvfb xauth xdotool imagemagick libx11-6 libx11-xcb1 libxcursor1 libxi6
    libxkbcommon-x11-0 libgl1 libgl1-mesa-dri)

# Runs apt-get as root, with no questions and little output.
apt_get() {
    local as_root=()
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -y -qq -o DPkg::Lock::Timeout=600 "$@" >/dev/null
}

# Installs those of some Debian packages that are missing. Source it from a script.
install_packages() {
    dpkg -s "$@" >/dev/null 2>&1 && return
    apt_get update
    apt_get install "$@"
}
