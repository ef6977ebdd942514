# Fails unless a folder such as /usr holds what goes with the program.
expect_shared_files() {
    zcat "$1/share/man/man1/lifescope.1.gz" | expect 'LIFESCOPE RUN'
    expect identify <"$1/share/bash-completion/completions/lifescope"
    desktop-file-validate "$1/share/applications/lifescope.desktop"
    expect '<svg' <"$1/share/icons/hicolor/scalable/apps/lifescope.svg"
    expect_licences "$1/share/doc/lifescope"
}

# Unpacks the tarball for a processor into a folder, as the manual says to.
install_tarball() {
    install_packages desktop-file-utils file
    mkdir "$2"
    tar -xf "$packages/$name-$1-linux.tar.gz" --strip-components 1 -C "$2"
    file "$2/bin/lifescope" | expect ', stripped'
    expect_shared_files "$2"
}

# Uses the tarball, and then the Debian package.
test_linux() {
    install_tarball x86_64 "$home/.local"
    use_program as_user "$home/.local/bin/lifescope"
    as_user "$PWD/.ci/window.sh" "$home/.local/bin/lifescope"

    apt_get install "$packages/lifescope_$version-1_amd64.deb"
    use_program as_user lifescope
    dpkg-deb --extract "$packages/lifescope_$version-1_amd64.deb" "$scratch/deb"
    apt_get remove lifescope
    # A small system may be set to leave out manuals, so those are looked for in the package.
    expect_shared_files "$scratch/deb/usr"
}
