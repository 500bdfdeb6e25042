//! The grounds of a ruling: what each move did, and what that adds up to for each side.

use super::conduct::{Class, Conduct, Means};
use super::cycle::{Cycle, CyclePly, points_after_move};
use super::lenient::LenientLimit;
use super::{Game, Outcome, Reason, RuleSet, chase, chinese, idle, lenient};
use crate::board::{Bitboard, Color, PieceKind, Point};

/// How the referee judges a game, and why.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Grounds {
    /// How the game has ended, if it has.
    pub outcome: Option<Outcome>,
    /// If the outcome rests on what the last moves did, the number of plies before them.
    pub judged_since: Option<usize>,
    /// What each move of the game did.
    pub moves: Vec<Conduct>,
    /// If the position has stood twice, the outcome of going round once more.
    pub next_lap: Option<Outcome>,
    /// The first verdict that fell due before the last move, and after how many plies.
    pub(crate) earlier: Option<(usize, Outcome)>,
    /// What Red and Black did in the moves judged.
    pub(crate) sides: [SideConduct; 2],
}

impl Game {
    /// The [`outcome`](Self::outcome) with its reasons. [`Judgement`](crate::explain::Judgement)
    /// puts them into words.
    ///
    /// ```
    /// use chuhe::board::Point;
    /// use chuhe::rules::{Class, Game, Reason, Rules};
    ///
    /// let mut game = Game::new("4k4/9/1c7/9/9/R8/9/9/9/3K5 w".parse()?, Rules::default());
    /// for text in ["a4b4", "b7a7", "b4a4", "a7b7"].repeat(2) {
    ///     game.play(text.parse()?)?;
    /// }
    /// let grounds = game.grounds();
    /// assert_eq!(grounds.outcome.unwrap().reason, Reason::PerpetualChase);
    /// assert_eq!(grounds.moves[0].class, Class::Chase);
    /// assert_eq!(grounds.moves[0].threats[0].victim, Point::B7);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn grounds(&self) -> Grounds {
        let outcome = self.outcome();
        let set = self.rules().set;
        let moves: Vec<_> = self.cycle_since(0).steps().map(|step| conduct(set, step)).collect();
        let judged_since = outcome.and_then(|outcome| self.judged_since(outcome));
        let since = judged_since.unwrap_or(self.plies());
        let side_conduct =
            |color| SideConduct::new(set, color, &self.cycle_since(since), &moves[since..]);
        Grounds {
            outcome,
            judged_since,
            earlier: self.first_verdict(),
            sides: Color::ALL.map(side_conduct),
            next_lap: self.next_lap(),
            moves,
        }
    }

    fn judged_since(&self, outcome: Outcome) -> Option<usize> {
        use Reason::{Checkmate, MoveLimit, NoAttackers, Stalemate};
        if matches!(outcome.reason, Checkmate | Stalemate | MoveLimit | NoAttackers) {
            return None;
        }
        let previous = self.previous_occurrence(self.plies());
        match self.rules().set {
            RuleSet::Asian => self.previous_occurrence(previous?),
            RuleSet::Chinese => previous,
            RuleSet::Lenient => {
                let replied = outcome.loser == Some(self.position().turn());
                LenientLimit::of(self.rules()).window_start(self.plies() - usize::from(replied))
            }
        }
    }

    fn next_lap(&self) -> Option<Outcome> {
        let previous = self.previous_occurrence(self.plies())?;
        let mut game = self.clone();
        self.moves().skip(previous).find_map(|mv| {
            game.push(mv);
            game.outcome()
        })
    }

    fn first_verdict(&self) -> Option<(usize, Outcome)> {
        let mut replay = Self::new(*self.position_at(0), self.rules());
        self.moves().find_map(|mv| {
            let verdict = replay.outcome().map(|outcome| (replay.plies(), outcome));
            replay.push(mv);
            verdict
        })
    }
}

fn conduct(set: RuleSet, step: CyclePly) -> Conduct {
    let mut conduct = match set {
        RuleSet::Lenient => lenient::conduct(step),
        RuleSet::Asian => chase::conduct(step),
        RuleSet::Chinese => chinese::conduct(step),
    };
    if conduct.class == Class::Idle {
        conduct.exemptions = match set {
            RuleSet::Lenient => idle::exemptions(step, lenient::excuse),
            RuleSet::Asian => idle::exemptions(step, chase::excuse),
            RuleSet::Chinese => idle::exemptions(step, chinese::excuse),
        };
    }
    conduct
}

/// One side's moves in a cycle, summed up.
#[derive(Clone, Debug)]
pub(crate) struct SideConduct {
    pub classes: Vec<Class>,
    pub perpetual_chase: Option<PerpetualChase>,
    /// Whether the rule set forbids keeping this up, if the other side's moves are allowed.
    pub offends: bool,
    /// Whether some move was no more than a joint chase.
    pub is_partly_joint: bool,
}

/// The chase of one piece on every move. What varied from move to move is none.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PerpetualChase {
    pub victim: PieceKind,
    pub attacker: Option<PieceKind>,
    pub means: Option<Means>,
}

impl SideConduct {
    /// `moves` has the conduct of each move of `cycle`.
    pub(super) fn new(set: RuleSet, color: Color, cycle: &Cycle, moves: &[Conduct]) -> Self {
        let own = || cycle.steps().zip(moves).filter(|(step, _)| step.before.turn() == color);
        let classes: Vec<_> = own().map(|(_, conduct)| conduct.class).collect();
        let mut victims =
            cycle.steps().next().map_or(Bitboard::EMPTY, |step| step.before.side(!color));
        let perpetual_chase =
            victims.find_map(|victim| perpetual_chase(color, cycle, moves, victim));
        let is_chinese = set == RuleSet::Chinese;
        let offends = if is_chinese {
            !classes.contains(&Class::Idle)
        } else {
            perpetual_chase.is_some() || classes.iter().all(|&class| class == Class::Check)
        };
        let is_partly_joint = is_chinese
            && own().any(|(step, it)| it.class == Class::Chase && !chinese::is_solo(step, it));
        Self { classes, perpetual_chase, offends, is_partly_joint }
    }
}

fn perpetual_chase(
    color: Color,
    cycle: &Cycle,
    moves: &[Conduct],
    victim: Point,
) -> Option<PerpetualChase> {
    let mut victim = Bitboard::of(victim);
    let mut perpetual_chase: Option<PerpetualChase> = None;
    for (step, conduct) in cycle.steps().zip(moves) {
        victim = points_after_move(victim, step.mv);
        if step.before.turn() == color {
            let threat = conduct.threats.iter().find(|threat| victim.contains(threat.victim));
            let threat = threat.filter(|_| conduct.class == Class::Chase)?;
            let attacker = Some(step.after.piece_at(threat.attacker)?.kind());
            let (victim, means) = (step.after.piece_at(threat.victim)?.kind(), Some(threat.means));
            let known = perpetual_chase.get_or_insert(PerpetualChase { victim, attacker, means });
            known.attacker = attacker.filter(|_| known.attacker == attacker);
            known.means = means.filter(|_| known.means == means);
        }
    }
    perpetual_chase
}
