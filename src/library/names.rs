//! The forms in which names and dates are compared.

use std::cmp::Reverse;
use std::collections::HashMap;

use hanconv::RawDictionary;
use once_cell::sync::Lazy;

use crate::record::narrow;

static SIMPLIFIED: Lazy<HashMap<char, char>> = Lazy::new(|| {
    let pairs = RawDictionary::TSCharacters.iter();
    pairs
        .filter_map(|(from, to)| from.chars().next().zip(to.chars().next()))
        .chain([('砲', '炮')])
        .collect()
});

/// In simplified characters and lower case, with nothing but letters and digits.
pub fn plain(text: &str) -> String {
    let simplified = |c: char| if c.is_ascii() { c } else { *SIMPLIFIED.get(&c).unwrap_or(&c) };
    let kept = text.chars().map(narrow).filter(|c| c.is_alphanumeric());
    kept.map(simplified).flat_map(char::to_lowercase).collect()
}

/// Whether two [`plain`] names are one player's. Chinese records often put the team first: 广东许银川.
pub fn is_same_player(one: &str, other: &str) -> bool {
    let has_team = |long: &str, short: &str| {
        let team = long.strip_suffix(short).filter(|_| short.chars().count() > 1);
        team.is_some_and(|team| !team.is_ascii() && team.chars().count() > 1)
    };
    one == other || has_team(one, other) || has_team(other, one)
}

/// Adds up the games of each player's spellings, under the shortest. Those with most games come first.
pub fn games_by_player(spellings: Vec<(String, u64)>) -> Vec<(String, u64)> {
    let mut spellings = Vec::from_iter(spellings.into_iter().map(|it| (plain(&it.0), it)));
    spellings.sort_by_key(|(plain, (_, games))| (plain.len(), Reverse(*games)));
    let mut players = HashMap::<String, (String, u64)>::new();
    for (whole, (name, games)) in spellings {
        let mut ends = whole.char_indices().map(|(start, _)| &whole[start..]);
        let known = ends.find(|end| players.contains_key(*end) && is_same_player(&whole, end));
        players.entry(known.unwrap_or(&whole).into()).or_insert((name, 0)).1 += games;
    }
    let mut players = Vec::from_iter(players.into_values());
    players.sort_by(|a, b| b.1.cmp(&a.1).then(a.0.cmp(&b.0)));
    players
}

/// `YYYY-MM-DD`, or as much of it as a date such as 1994年10月8日 or `1990.05.??` gives.
pub fn day(date: &str) -> Option<String> {
    let date: String = date.chars().map(narrow).collect();
    let mut runs: Vec<_> =
        date.split(|c: char| !c.is_ascii_digit() && c != '?').filter(|it| !it.is_empty()).collect();
    if let Some(&joined) = runs.first().filter(|run| matches!(run.len(), 6 | 8)) {
        runs = vec![&joined[..4], &joined[4..6], &joined[6..]];
    }
    let year =
        runs.iter().position(|run| run.len() == 4 && run.parse::<u16>().is_ok_and(|it| it > 0))?;
    // With the year last, the order of day and month is anyone's guess.
    let rest = runs.iter().skip(1).zip([12, 31]).filter(|_| year == 0);
    let rest =
        rest.map_while(|(run, most)| run.parse::<u8>().ok().filter(|it| (1..=most).contains(it)));
    Some(rest.fold(runs[year].to_owned(), |day, part| format!("{day}-{part:02}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_name_meet() {
        assert_eq!(plain("許 銀川"), plain("许银川"));
        assert_eq!(plain("Ｌi, Laiqun"), "lilaiqun");
        assert!(is_same_player("广东许银川", "许银川") && !is_same_player("李智屏", "智屏"));
        assert!(!is_same_player("player11", "11"));
    }

    #[test]
    fn a_players_spellings_are_counted_together() {
        let spellings = [("上海 胡荣华", 5), ("吕钦", 6), ("胡荣华", 2), ("胡榮華", 1)];
        let players = games_by_player(spellings.map(|(name, games)| (name.into(), games)).into());
        assert_eq!(players, [("胡荣华".into(), 8), ("吕钦".into(), 6)]);
    }

    #[test]
    fn dates_are_read_as_far_as_they_are_sure() {
        for (date, expected) in [
            ("1994年10月8日", Some("1994-10-08")),
            ("2018-04-09 14:3", Some("2018-04-09")),
            ("19900512", Some("1990-05-12")),
            ("1990.??.12", Some("1990")),
            ("05/06/1990", Some("1990")),
            ("????.??.??", None),
            ("0000-00-00", None),
        ] {
            assert_eq!(day(date).as_deref(), expected, "{date}");
        }
    }
}
