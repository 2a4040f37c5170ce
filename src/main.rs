fn main() -> std::process::ExitCode {
    ifsim::internal::main()
}
