//! Lets the move numbers decide which moves make the main line, and in what order.
//!
//! They put moves in two columns in order, tell a note that begins with a move from the move
//! itself, and show where a move is missing. Where they contradict the moves, the game is cut.

use std::collections::{HashMap, HashSet};

use super::passage::{Context, is_move};
use super::token::{Token, Tokens};
use super::turn::{Turn, as_comments, moves_in};
use crate::record::read::fault::excerpt;
use crate::record::read::{Cause, Fault, Misnumbering};

/// `tokens` with the main line in order, and each passage turned into moves or into a comment.
pub fn apply(tokens: Tokens, black_starts: bool, warnings: &mut Vec<Fault>) -> Tokens {
    let (before, mut turns) = into_turns(tokens, warnings);
    // Some number every ply, every other ply, or every line of four.
    let step = |pair: &[Turn]| (pair[1].ply().wrapping_sub(pair[0].ply()), pair[0].moves());
    let is_regular =
        turns.windows(2).all(|pair| step(pair) == step(&turns) && pair[0].number < pair[1].number);
    let is_sure =
        turns.len() > 2 || turns.iter().all(|it| it.moves() == 1 && it.doubtful().next().is_none());
    let is_other_scheme = turns.len() > 1
        && is_regular
        && is_sure
        && matches!(step(&turns), (2, 1 | 4 | 6 | 8) | (4, 2))
        && turns.iter().all(|turn| turn.moves() <= turns[0].moves())
        && turns.iter().filter(|turn| turn.doubtful().next().is_some()).count() * 2 < turns.len();
    // A position counts no further, so our own numbers repeat from there.
    let is_saturated = turns.iter().any(|turn| turn.number >= u16::MAX.into());
    let mut fault = None;
    if !is_other_scheme && !is_saturated {
        spread_over_columns(&mut turns);
        mark_second_halves(&mut turns);
        put_in_order(&mut turns);
        (turns, fault) = take_variations(turns, warnings);
        fault = settle(&mut turns, black_starts, warnings).or(fault);
    }
    let mut before = Turn { tokens: before, ..Turn::default() };
    if turns.is_empty() {
        before.accept(Context::InSentence);
    }
    let mut ordered = as_comments(before.tokens);
    for (index, turn) in turns.into_iter().enumerate() {
        if let Some((_, line, cause)) = fault.filter(|it| it.0 == index) {
            ordered.push((line, Token::Misnumbered(cause)));
        }
        turn.write(&mut ordered);
    }
    ordered
}

/// The index of the first turn that cannot be trusted, the line to name, and why.
type Cut = Option<(usize, usize, Misnumbering)>;

/// What comes before the first number, and the turns. A numbered move within prose makes a turn only
/// if that number is due and stands nowhere else.
fn into_turns(tokens: Tokens, warnings: &mut Vec<Fault>) -> (Tokens, Vec<Turn>) {
    let mut depth = 0;
    let mut plain_number = |(_, token): &(usize, Token)| {
        depth = token.depth_after(depth);
        if let (Token::Number(number, skips_red), 0) = (token, depth) {
            Some((*number, *skips_red))
        } else {
            None
        }
    };
    let has_passages = tokens.iter().any(|(_, token)| matches!(token, Token::Passage(_)));
    let plain: HashSet<_> =
        tokens.iter().filter(|_| has_passages).filter_map(&mut plain_number).collect();
    let last_plain = plain.iter().map(|it| it.0).max().unwrap_or(0);

    // Whether lines such as "2. H2+3 is solid" have proved to be part of the game.
    let mut has_notes_on_moves = false;
    let (mut before, mut turns, mut depth) = (Tokens::new(), Vec::<Turn>::new(), 0);
    for (line, token) in tokens {
        depth = token.depth_after(depth);
        let is_due = |(number, skips_red)| {
            !plain.contains(&(number, skips_red))
                && turns.last().is_none_or(|last| {
                    (number == last.number + 1 && !skips_red)
                        || (number == last.number && skips_red && last.moves() == 1)
                })
        };
        match token {
            Token::Number(number, skips_red) if depth == 0 => {
                drop_if_empty(&mut turns, &mut before);
                turns.push(Turn { number, skips_red, line, ..Turn::default() });
            }
            Token::Passage(passage) if passage.number().is_some_and(is_due) => {
                let due = passage.number().unwrap_or_default();
                let is_needed = due.0 < last_plain;
                let is_taken = match passage.context {
                    Context::Subject => is_needed || has_notes_on_moves,
                    Context::Alternative | Context::InSentence => is_needed,
                    _ => true,
                };
                if is_taken {
                    has_notes_on_moves |= passage.context == Context::Subject;
                    let tokens = passage.tokens.into_iter().skip(1).collect();
                    turns.push(Turn {
                        number: due.0,
                        skips_red: due.1,
                        line,
                        tokens,
                        ..Turn::default()
                    });
                    continue;
                }
                warnings
                    .push(Fault::on_line(line, Cause::MovesInProse(excerpt(passage.text.trim()))));
                turns
                    .last_mut()
                    .map_or(&mut before, |turn| &mut turn.tokens)
                    .push((line, Token::Passage(passage)));
            }
            token => {
                turns.last_mut().map_or(&mut before, |turn| &mut turn.tokens).push((line, token))
            }
        }
    }
    drop_if_empty(&mut turns, &mut before);
    (before, turns)
}

/// A number that no move follows is a date, a page number or an empty row of a score sheet.
fn drop_if_empty(turns: &mut Vec<Turn>, before: &mut Tokens) {
    let is_empty = |turn: &mut Turn| {
        let is_word = matches!(turn.tokens.first(), Some((_, Token::Word(_))));
        !is_word && turn.moves() == 0 && turn.doubtful().next().is_none()
    };
    if let Some(turn) = turns.pop_if(is_empty) {
        turns.last_mut().map_or(before, |last| &mut last.tokens).extend(turn.tokens);
    }
}

/// In columns that give Black's moves a line of their own, that line has a move for each turn above it.
fn spread_over_columns(turns: &mut [Turn]) {
    let has_one_move_beside = |turn: &Turn| {
        let beside = turn.tokens.iter().take_while(|it| it.0 == turn.line).count();
        !turn.skips_red && moves_in(&turn.tokens[..beside]) == 1
    };
    if !turns.iter().all(has_one_move_beside) {
        return;
    }
    for row in turns.chunk_by_mut(|a, b| a.line == b.line && a.number < b.number) {
        let Some((last, others)) = row.split_last_mut().filter(|it| !it.1.is_empty()) else {
            continue;
        };
        let below = last.tokens.iter().position(|it| it.0 > last.line).unwrap_or(last.tokens.len());
        let are_moves = last.tokens[below..].iter().all(|it| matches!(it.1, Token::Move(..)));
        let count = last.tokens.len() - below;
        if are_moves && count >= others.len() && others.iter().all(|turn| turn.moves() == 1) {
            let replies = last.tokens.drain(below..below + others.len());
            others.iter_mut().zip(replies).for_each(|(turn, reply)| turn.tokens.push(reply));
        }
    }
}

/// Many programs repeat the number before Black's move, without dots.
fn mark_second_halves(turns: &mut [Turn]) {
    for index in 1..turns.len() {
        let before = &turns[index - 1];
        if before.number == turns[index].number && !before.skips_red && before.moves() == 1 {
            turns[index].skips_red = true;
        }
    }
}

/// Sorts turns that are all there, as in columns, and mends a single mistyped number.
fn put_in_order(turns: &mut [Turn]) {
    if turns.is_sorted_by_key(Turn::ply)
        && turns.windows(2).all(|it| it[1].number - it[0].number <= 1)
    {
        return;
    }
    let mut plies: Vec<_> = turns.iter().map(Turn::ply).collect();
    plies.sort_unstable();
    let has_columns =
        turns.windows(2).any(|it| it[0].line == it[1].line && it[0].number + 1 < it[1].number);
    if has_columns && plies.windows(2).all(|pair| matches!(pair[1] - pair[0], 1 | 2)) {
        return turns.sort_by_key(Turn::ply);
    }
    for index in 2..turns.len() {
        let [before, turn, after] = &mut turns[index - 2..=index] else { continue };
        if before.number + 2 == after.number && before.moves() == 2 && !turn.skips_red {
            turn.number = before.number + 1;
        }
    }
}

/// Numbers that go back after words such as 变着 begin a variation. It ends where the main line goes on.
fn take_variations(turns: Vec<Turn>, warnings: &mut Vec<Fault>) -> (Vec<Turn>, Cut) {
    let (mut main, mut by_ply) = (Vec::<Turn>::with_capacity(turns.len()), HashMap::new());
    let (mut turns, mut follows_lead_in) = (turns.into_iter().peekable(), false);
    while let Some(turn) = turns.next() {
        let next_ply = main.last().map_or(0, |last| last.ply() + last.moves().clamp(1, 2));
        let is_earlier =
            turn.ply() < next_ply && (follows_lead_in || turn.ply() <= main[main.len() - 1].ply());
        if !is_earlier {
            follows_lead_in = turn.ends_in_lead_in();
            main.push(turn);
            continue;
        }
        by_ply.extend(
            main.iter().enumerate().skip(by_ply.len()).map(|(index, it)| (it.ply(), index)),
        );
        let place =
            [0, 1].into_iter().find_map(|nth| Some((*by_ply.get(&(turn.ply() - nth))?, nth)));
        let Some((index, nth)) = place.filter(|_| follows_lead_in) else {
            let cut = (main.len(), turn.line, Misnumbering::Repeated(turn.number));
            main.push(turn);
            return (main, Some(cut));
        };
        warnings.push(Fault::on_line(turn.line, Cause::NumberedVariation(turn.number)));
        let (mut tokens, mut last) = (Tokens::new(), turn);
        loop {
            let has_break = |next: &Turn| last.ends_in_prose() || next.line > last.last_line() + 1;
            let goes_on = |next: &Turn| {
                // A repeated number has been taken for Black's half, which after a break it need not be.
                let is_main_line = next.number == next_ply / 2 && has_break(next);
                next.ply() == last.ply() + last.moves() && !is_main_line
            };
            let next = turns.next_if(goes_on);
            if next.is_none()
                && let Some(resumed) =
                    turns.peek_mut().filter(|it| it.ply() == next_ply + 1 && next_ply % 2 == 0)
            {
                resumed.skips_red = false;
            }
            follows_lead_in = last.ends_in_lead_in();
            last.write(&mut tokens);
            let Some(next) = next else { break };
            last = next;
        }
        main[index].variations.push((nth as usize, tokens));
    }
    (main, None)
}

/// Gives each turn as many moves as the next number asks for.
fn settle(turns: &mut [Turn], black_starts: bool, warnings: &mut Vec<Fault>) -> Cut {
    for index in 0..turns.len() {
        let next = turns.get(index + 1).map(|next| (next.ply(), next.number, next.line));
        let turn = &mut turns[index];
        let Some((next_ply, next_number, next_line)) = next else {
            settle_last(turn, warnings);
            if index > 0 {
                turn.cut_at_surplus_lines(2 - u32::from(turn.skips_red));
            }
            break;
        };
        let (due, moves) = (next_ply.saturating_sub(turn.ply()), turn.moves());
        // Where Black begins, programs differ on how to number the first moves.
        let is_odd_start =
            index == 0 && (black_starts || turn.skips_red) && moves.abs_diff(due) == 1;
        let is_unreadable =
            matches!(turn.tokens.first(), Some((_, word @ Token::Word(_))) if !is_move(word));
        if moves == due || due == 0 || is_odd_start || is_unreadable {
            continue;
        }
        let contexts = [
            Context::OwnLine,
            Context::AmongMoves,
            Context::InSentence,
            Context::Subject,
            Context::Alternative,
        ];
        if let Some(context) =
            contexts.into_iter().find(|&it| moves + turn.doubtful_moves(it) == due)
        {
            turn.accept(context);
        } else if moves + 1 == due && turn.accept_lone_word() {
        } else if let Some((line, _)) = turn.doubtful().next().filter(|_| moves < due) {
            return Some((index, line, Misnumbering::Unclear(turn.number)));
        } else if moves > due
            && let Some((line, text)) = turn.take_surplus_lines(due)
        {
            warnings.push(Fault::on_line(line, Cause::MovesInProse(excerpt(&text))));
        } else if moves > due {
            return Some((index, turn.last_line(), Misnumbering::TooManyMoves(turn.number)));
        } else if next_number > turn.number + 1 && (turn.ply() + moves).is_multiple_of(2) {
            return Some((index + 1, next_line, Misnumbering::Gap(turn.number, next_number)));
        } else {
            return Some((index, turn.line, Misnumbering::MissingMove(turn.number)));
        }
    }
    None
}

/// No number follows the last turn, so a doubtful move is taken only if it completes the turn.
fn settle_last(turn: &mut Turn, warnings: &mut Vec<Fault>) {
    let due = (2 - u32::from(turn.skips_red)).saturating_sub(turn.moves());
    let mut likely = [Context::OwnLine, Context::AmongMoves, Context::InSentence].into_iter();
    if let Some(context) = likely.find(|&it| due > 0 && turn.doubtful_moves(it) == due) {
        let prose = turn.tokens.iter().find_map(|(line, token)| match token {
            Token::Passage(it) if it.tokens.is_empty() && context != Context::OwnLine => {
                Some((*line, &it.text))
            }
            _ => None,
        });
        warnings.extend(
            prose.map(|(line, text)| {
                Fault::on_line(line, Cause::TextAmongMoves(excerpt(text.trim())))
            }),
        );
        turn.accept(context);
    } else if due > 0 && turn.accept_lone_word() {
        return;
    }
    let is_complete = turn.moves() >= 2 - u32::from(turn.skips_red);
    let surest = if is_complete { Context::AmongMoves } else { Context::Subject };
    if let Some((line, passage)) = turn.doubtful().find(|(_, it)| it.context <= surest) {
        warnings.push(Fault::on_line(line, Cause::MovesInProse(excerpt(passage.text.trim()))));
    }
}
