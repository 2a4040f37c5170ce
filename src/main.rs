fn main() -> std::process::ExitCode {
    ifsim::main()
}
