mod explaining;
mod many_states;
mod two_states;

use super::Rule;

fn rule(text: &str) -> Rule {
    text.parse().unwrap_or_else(|error| panic!("{error}"))
}

fn printed(text: &str) -> String {
    rule(text).to_string()
}
