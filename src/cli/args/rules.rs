//! The flags that choose the rules, shared by every command that plays or judges.

use anyhow::{Result, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::value_parser;

use crate::record::Record;
use crate::rules::{RuleSet, Rules};

const WINDOWS: std::ops::RangeInclusive<i64> = 1..=Rules::MAX_LENIENT_WINDOW as i64;

#[derive(clap::Args, Clone, Copy, Debug)]
pub struct RulesArgs {
    /// How repetition is judged [default: asian]
    #[arg(long = "rules", value_name = "SET", ignore_case = true)]
    #[arg(value_parser = rule_set_parser())]
    set: Option<RuleSet>,
    /// Moves by each side without a capture that draw the game: 50 in WXF events, 0 for no limit
    #[arg(long, value_name = "MOVES", default_value_t = Rules::default().move_limit)]
    move_limit: u16,
    /// Lenient rules: how many of a side's last moves are looked at
    #[arg(long, value_name = "MOVES", default_value_t = Rules::default().lenient_window)]
    #[arg(value_parser = value_parser!(u8).range(WINDOWS))]
    lenient_window: u8,
    /// Lenient rules: how many checks, or chases, among those moves lose
    #[arg(long, value_name = "MOVES", default_value_t = Rules::default().lenient_threshold)]
    #[arg(value_parser = value_parser!(u8).range(WINDOWS))]
    lenient_threshold: u8,
}

impl RulesArgs {
    pub fn rules(&self) -> Result<Rules> {
        let Self { set, move_limit, lenient_window, lenient_threshold } = *self;
        ensure!(
            lenient_threshold <= lenient_window,
            "--lenient-threshold {lenient_threshold} can never be reached in a --lenient-window \
             of {lenient_window}"
        );
        let set = set.unwrap_or(Rules::default().set);
        Ok(Rules { set, move_limit, lenient_window, lenient_threshold })
    }

    /// Unless a set was asked for, a record is judged by the one that its `RuleSet` tag names.
    pub fn rules_of(&self, record: &Record) -> Result<Rules> {
        let tagged = || record.tags.get("RuleSet")?.parse().ok();
        Self { set: self.set.or_else(tagged), ..*self }.rules()
    }
}

fn rule_set_parser() -> impl TypedValueParser<Value = RuleSet> {
    let value = |set: &RuleSet| {
        let names = set.chinese_names().iter();
        let aliases = names.flat_map(|name| ["", "规则", "規則"].map(|end| format!("{name}{end}")));
        PossibleValue::new(set.name().to_ascii_lowercase()).aliases(aliases)
    };
    PossibleValuesParser::new(RuleSet::ALL.iter().map(value))
        .try_map(|name| name.parse::<RuleSet>())
}
