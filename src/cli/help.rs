//! `ifsim --help`, with the commands grouped by the designer's question.

use clap::Command;

const GROUPS: [(&str, &[&str]); 6] = [
    ("Where do I start?", &["init", "serve", "validate", "map"]),
    ("What happens?", &["run", "trace", "tactics"]),
    ("What if it were different?", &["sweep", "tune", "compare", "sensitivity", "worth", "test"]),
    ("What is strongest, and what should it cost?", &["league", "builds", "price", "army", "balance"]),
    ("What goes in the rulebook?", &["table", "budget", "book"]),
    ("What can a file say?", &["rules", "schema", "completions"]),
];

pub fn grouped(root: Command) -> Command {
    let heading = *root.get_styles().get_header();
    let groups = GROUPS.map(|(question, names)| {
        let commands = names.iter().filter_map(|name| root.find_subcommand(name));
        let lines =
            commands.map(|it| format!("  {:13}{}\n", it.get_name(), it.get_about().unwrap_or_default()));
        format!("{heading}{question}{heading:#}\n{}\n", lines.collect::<String>())
    });
    let options = format!("{heading}Options:{heading:#}\n{{options}}{{after-help}}");
    root.help_template(format!("{{about}}\n\n{{usage-heading}} {{usage}}\n\n{}{options}", groups.concat()))
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_command_is_in_one_group() {
        let mut listed: Vec<_> = super::GROUPS.iter().flat_map(|(_, names)| names.iter().copied()).collect();
        let root = crate::cli::arguments();
        let mut commands: Vec<_> = root.get_subcommands().map(|command| command.get_name()).collect();
        listed.sort_unstable();
        commands.sort_unstable();
        assert_eq!(listed, commands);
    }
}
