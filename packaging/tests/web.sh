# Fails if the site's files that start with a name take more than so many bytes, gzipped.
expect_size() {
    local size
    size=$(cat "$home/$name-web/$1"* | gzip | wc -c)
    echo "$1 is $size bytes gzipped, and may be $2"
    ((size <= $2)) || fail "$1 is too large"
}

# Unzips the site, and uses it in Chromium and Firefox, with and without its server.
test_web() {
    unzip -q "$packages/$name-web.zip" -d "$home"
    expect_licences "$home/$name-web"
    expect_size lifescope 4000000
    expect_size viewer 700000
    web/test/run "$home/$name-web" chromium firefox-esr
}
