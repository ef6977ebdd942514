# The folder that holds Wine's copy of Windows, and the settings that Wine runs with.
wine_folder=$home/wine
wine_settings=(WINEPREFIX="$wine_folder" WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=')

# Runs a Windows program as a user who has no Rust.
in_wine() {
    as_user "${wine_settings[@]}" wine "$@"
}

# Waits until Wine has ended, so that the next program gets the display and the path as they now are.
wait_for_wine() {
    as_user "${wine_settings[@]}" wineserver --wait
}

# Makes a new copy of Windows.
make_prefix() {
    install_packages wine wine64 gcc-mingw-w64-x86-64 file
    in_wine wineboot --init
    x86_64-w64-mingw32-gcc -shared packaging/tests/process_prng.c -o "$wine_folder/drive_c/windows/system32/bcryptprimitives.dll"
}

# Uses the programs in the zip.
test_windows_zip() {
    unzip -q "$packages/$name-x86_64-windows.zip" -d "$home"
    local folder=$home/$name-x86_64-windows
    expect_licences "$folder"
    file "$folder/lifescope.exe" | expect '(console)'
    file "$folder/lifescope-window.exe" | expect '(GUI)'
    # Wine would start a program that imports these, but Windows wants a manifest for them.
    ! grep -q TaskDialog "$folder"/*.exe || fail 'a program needs version 6 of comctl32.dll'
    use_program in_wine "$folder/lifescope.exe"

    x86_64-w64-mingw32-gcc packaging/tests/close_console.c -o "$folder/close_console.exe"
    local endless='run random:64x64 --seed 1 --board torus:64x64 --rule B2/S -g 1e15 -o closed.rle'
    in_wine "$folder/close_console.exe" "lifescope.exe $endless --checkpoint running" running 2>&1 | expect 'stopped at generation'
    expect 'B2/S' <"$home"/closed.unfinished-*.rle

    wait_for_wine
    as_user "${wine_settings[@]}" "$PWD/.ci/window.sh" "$folder/lifescope-window.exe"
    wait_for_wine
}

# Opens a file as a double-click does, waits for a window with a title, and saves a picture of the screen.
double_click() {
    as_user "${wine_settings[@]}" xvfb-run -a -s '-screen 0 1280x1024x24' bash -ec '
        trap "wineserver --kill" EXIT
        wine start "$1"
        timeout 90 xdotool search --sync --onlyvisible --name "$2" >/dev/null
        sleep 3
        import -window root "$3"' - "$@"
    wait_for_wine
}

# Installs twice, opens files and a console, and then checks that uninstalling puts everything back.
test_windows_installer() {
    local path='%USERPROFILE%\bin;C:\My tools' extension
    in_wine reg add 'HKCU\Environment' /v Path /t REG_EXPAND_SZ /d "$path" /f
    in_wine reg add 'HKCU\Software\Classes\.mc' /ve /d Other.Program /f
    in_wine "$packages/$name-x86_64-windows-setup.exe" /S
    in_wine "$packages/$name-x86_64-windows-setup.exe" /S
    wait_for_wine
    local user=("$wine_folder"/drive_c/users/*/AppData/Local/Programs/Lifescope)
    local folder=${user[0]}
    expect_licences "$folder"
    in_wine cmd /c lifescope --version | expect "lifescope $version"

    # Windows merges a user's file types with the machine's, and Wine looks only at the machine's.
    in_wine reg copy 'HKCU\Software\Classes' 'HKLM\Software\Classes' /s /f
    for extension in rle cells mc; do
        in_wine "$folder/lifescope.exe" run gosper-glider-gun -g 90 -o "my gun.$extension"
        wait_for_wine
        double_click "my gun.$extension" 'gun.*Lifescope' "$built/packaging/windows.png"
    done
    echo "There is a picture of the window in $built/packaging/windows.png"

    in_wine "$folder/uninstall.exe" /S
    wait_for_wine
    [ ! -e "$folder" ] || fail "uninstalling left $(ls "$folder")"
    in_wine reg query 'HKCU\Environment' /v Path | expect " $path"$'\r'
    in_wine reg query 'HKCU\Software\Classes\.mc' /ve | expect Other.Program
}

# Uses the zip and the installer under Wine, and runs the core's and the command line's tests there.
test_windows() {
    make_prefix
    test_windows_zip
    test_windows_installer
    # Wine cannot unwind the stacks that loom makes for its test, which uses nothing of the system.
    for_target $WINDOWS env "${wine_settings[@]}" CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=wine \
        cargo test --locked --target $WINDOWS --tests --no-fail-fast --no-default-features \
        --package lifescope --package lifescope-core --features lifescope/solvers \
        -- --skip threads_agree_on_ids_in_every_order
    wait_for_wine
}
