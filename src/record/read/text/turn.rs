//! The text under one move number: its moves, and the passages that may hold more of them.

use super::passage::{Context, Passage, is_move};
use super::phrases::introduces_alternative;
use super::token::{Token, Tokens};
use crate::record::read::Misnumbering;

/// A move number and what follows it.
#[derive(Default)]
pub struct Turn {
    pub number: u32,
    /// Whether it begins with Black's move.
    pub skips_red: bool,
    pub line: usize,
    pub tokens: Tokens,
    /// Variations that were given by their numbers, each with the move of this turn that it replaces.
    pub variations: Vec<(usize, Tokens)>,
}

impl Turn {
    /// Twice the number, and one more for Black's move.
    pub fn ply(&self) -> u32 {
        2 * self.number + u32::from(self.skips_red)
    }

    pub fn moves(&self) -> u32 {
        moves_in(&self.tokens)
    }

    pub fn last_line(&self) -> usize {
        self.tokens.last().map_or(self.line, |it| it.0)
    }

    pub fn doubtful(&self) -> impl Iterator<Item = (usize, &Passage)> {
        self.tokens.iter().filter_map(|(line, token)| match token {
            Token::Passage(it) if it.number().is_none() && moves_in(&it.tokens) > 0 => {
                Some((*line, &**it))
            }
            _ => None,
        })
    }

    /// The moves of the passages that stand in `context` or in a likelier one.
    pub fn doubtful_moves(&self, context: Context) -> u32 {
        let likely = self.doubtful().filter(|(_, it)| it.context <= context);
        likely.map(|(_, it)| moves_in(&it.tokens)).sum()
    }

    /// Makes the moves that [`doubtful_moves`](Self::doubtful_moves) counts part of the game.
    pub fn accept(&mut self, context: Context) {
        for (line, token) in std::mem::take(&mut self.tokens) {
            match token {
                Token::Passage(it)
                    if it.number().is_none() && !it.tokens.is_empty() && it.context <= context =>
                {
                    self.tokens.extend(it.tokens);
                }
                token => self.tokens.push((line, token)),
            }
        }
    }

    /// A lone word in letters where a move is due, such as `oops`, is a move that cannot be read.
    pub fn accept_lone_word(&mut self) -> bool {
        let Some((line, Token::Passage(passage))) = self.tokens.last() else { return false };
        let word = passage.text.trim();
        let is_prose = ["and", "check", "checkmate", "mate", "resigned", "resigns"]
            .contains(&&*word.to_lowercase());
        let is_lone =
            *line == self.line && !is_prose && word.bytes().all(|byte| byte.is_ascii_alphabetic());
        if is_lone {
            let token = (*line, Token::Word(word.into()));
            self.tokens.pop();
            self.tokens.push(token);
        }
        is_lone
    }

    /// Where the moves after the first `due` begin, if that is on a line of its own.
    fn surplus_line(&self, due: u32) -> Option<usize> {
        let mut depth = 0;
        let mut moves = self.tokens.iter().enumerate().filter(|(_, (_, token))| {
            depth = token.depth_after(depth);
            depth == 0 && matches!(token, Token::Move(..))
        });
        let (start, (line, _)) = moves.nth(due as usize)?;
        (*line > self.tokens[start - 1].0).then_some(start)
    }

    /// After the last number, nothing shows whether such moves were played.
    pub fn cut_at_surplus_lines(&mut self, due: u32) {
        if let Some(start) = self.surplus_line(due) {
            let cut = (self.tokens[start].0, Token::Misnumbered(Misnumbering::MovesOrNote));
            self.tokens.insert(start, cut);
        }
    }

    /// Makes a comment of the moves after the first `due`, if they stand on lines of their own.
    pub fn take_surplus_lines(&mut self, due: u32) -> Option<(usize, String)> {
        let is_move = |token: &Token| matches!(token, Token::Move(..));
        let start = self.surplus_line(due)?;
        let length = self.tokens[start..].iter().take_while(|it| is_move(&it.1)).count();
        if moves_in(&self.tokens[start + length..]) > 0 {
            return None;
        }
        let line = self.tokens[start].0;
        let texts = self.tokens.drain(start..start + length).filter_map(|(_, token)| match token {
            Token::Move(_, text) => Some(text.to_string()),
            _ => None,
        });
        let text = texts.collect::<Vec<_>>().join(" ");
        self.tokens.insert(start, (line, Token::Comment(text.clone())));
        Some((line, text))
    }

    pub fn ends_in_prose(&self) -> bool {
        matches!(self.tokens.last(), Some((_, Token::Passage(_) | Token::Comment(_))))
    }

    /// An empty comment stands for the start of a block of WXF.
    pub fn ends_in_lead_in(&self) -> bool {
        match self.tokens.last() {
            Some((_, Token::Comment(text))) => text.is_empty() || introduces_alternative(text),
            _ => false,
        }
    }

    pub fn write(self, out: &mut Tokens) {
        out.push((self.line, Token::Number(self.number, self.skips_red)));
        let (mut variations, mut moves, mut depth) = (self.variations, 0, 0_usize);
        let mut write_variations = |out: &mut Tokens, moves| {
            for (_, tokens) in variations.extract_if(.., |it| it.0 < moves) {
                out.push((self.line, Token::Open));
                out.extend(tokens);
                out.push((self.line, Token::Close));
            }
        };
        for (line, token) in as_comments(self.tokens) {
            if depth == 0 && is_move(&token) {
                write_variations(out, moves);
                moves += 1;
            }
            depth = token.depth_after(depth);
            out.push((line, token));
        }
        write_variations(out, usize::MAX);
    }
}

/// The moves outside variations, sound or damaged.
pub fn moves_in(tokens: &[(usize, Token)]) -> u32 {
    let mut depth = 0;
    let is_counted = |(_, token): &&(usize, Token)| {
        depth = token.depth_after(depth);
        depth == 0 && is_move(token)
    };
    tokens.iter().filter(is_counted).count() as u32
}

/// Turns the passages that are left into comments, one for each line.
pub fn as_comments(tokens: Tokens) -> Tokens {
    if !tokens.iter().any(|(_, token)| matches!(token, Token::Passage(_))) {
        return tokens;
    }
    let (mut out, mut open_line) = (Tokens::new(), None);
    for (line, token) in tokens {
        let Token::Passage(passage) = token else {
            open_line = None;
            out.push((line, token));
            continue;
        };
        match out.last_mut().filter(|_| open_line.replace(line) == Some(line)) {
            Some((_, Token::Comment(text))) => text.push_str(&passage.text),
            _ => {
                open_line = Some(line);
                out.push((line, Token::Comment(passage.text)));
            }
        }
    }
    out
}
