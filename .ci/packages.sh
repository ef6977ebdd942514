# What .ci/window.sh needs to show and drive the window with no display.
window_packages=(xvfb xauth xdotool imagemagick libx11-6 libx11-xcb1 libxcursor1 libxi6
    libxkbcommon-x11-0 libgl1 libgl1-mesa-dri)

# Installs those of some Debian packages that are missing. Source it from a script.
install_packages() {
    dpkg -s "$@" >/dev/null 2>&1 && return
    local as_root=()
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@" >/dev/null
}
