# Uses the ARM tarball under qemu, and runs the engines' agreement tests there, which compare NEON with the
# reference engine.
test_arm() {
    install_packages gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
    # This processor has NEON and nothing later.
    local qemu=(qemu-aarch64 -cpu cortex-a72 -L /usr/aarch64-linux-gnu)
    install_tarball aarch64 "$home/arm"
    use_program as_user "${qemu[@]}" "$home/arm/bin/lifescope"

    for_target $ARM env \
        CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc \
        CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="${qemu[*]}" \
        cargo test --locked --release --target $ARM --package lifescope-core --lib -- engine::tests::agreement
}
