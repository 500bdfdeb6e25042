//! The class of one move: what the mover could do after it, and could not do before.

use std::cell::OnceCell;

use super::earlier_threats::EarlierThreats;
use super::loose_position::LoosePosition;
use super::material::worth;
use super::threat_search::{Goal, ThreatSearch};
use super::threats::Threats;
use crate::board::{Bitboard, Move, PieceKind, Point, Position};
use crate::rules::conduct::{Class, Conduct, Excuse, Means, Threat};
use crate::rules::cycle::{CyclePly, points_after_move};

/// The questions about one move. The mover is to play both before and after it.
pub(super) struct Classifier {
    before: Position,
    mv: Move,
    after: Threats,
    past: OnceCell<EarlierThreats>,
}

/// A king that steps out of check is idle whatever it threatens (26.1.2).
pub(super) fn is_king_evasion(CyclePly { before, mv, .. }: CyclePly) -> bool {
    before.in_check() && before.mover(mv).kind() == PieceKind::King
}

/// Whether a threat ranks with a mate threat: a solo chase of a rook or of an unprotected piece.
pub(super) fn is_heavy(position: &Position, threat: &Threat) -> bool {
    match threat.means {
        Means::King | Means::Unprotected | Means::Checks => true,
        Means::Outweighs => position.kind(PieceKind::Rook).contains(threat.victim),
        Means::Joint | Means::JointChecks => false,
    }
}

impl Classifier {
    /// `mv` must not give check.
    pub fn new(before: Position, mv: Move) -> Self {
        let after = Threats::new(LoosePosition::new(&before.after(mv)).passed());
        Self { before, mv, after, past: OnceCell::new() }
    }

    /// Stops at the first threat, and so always agrees with [`conduct`](Self::conduct).
    pub fn class(&self, search: &mut ThreatSearch) -> Class {
        let firsts = self.after.board.forcing_moves();
        if self.mate_threat(search, &firsts).is_some() {
            Class::MateThreat
        } else if firsts.iter().any(|&first| self.chase(search, first).is_ok()) {
            Class::Chase
        } else {
            Class::Idle
        }
    }

    pub fn conduct(&self, search: &mut ThreatSearch) -> Conduct {
        let firsts = self.after.board.forcing_moves();
        match self.mate_threat(search, &firsts) {
            Some(threat) => Conduct::new(Class::MateThreat, vec![threat]),
            None => Conduct::new(Class::Chase, self.chases(search, &firsts)),
        }
    }

    /// The chase that begins with `first`, or why there is none.
    fn chase(&self, search: &mut ThreatSearch, first: Move) -> Result<Threat, Excuse> {
        if self.after.wins(search, first, Goal::GainOrFreeCapture, Bitboard::EMPTY).is_none() {
            return Err(Excuse::Protected);
        }
        let threat = match self.new_chase(search, first, self.past()) {
            Err(Excuse::Standing) => self.renewed_chase(search, first),
            found => found,
        }?;
        // With questions left open the threat may be an old one, and doubt favours the accused.
        if search.is_spent() { Err(Excuse::Standing) } else { Ok(threat) }
    }

    fn past(&self) -> &EarlierThreats {
        self.past.get_or_init(|| {
            EarlierThreats::new(Threats::new(LoosePosition::new(&self.before)), self.mv)
        })
    }

    fn position(&self) -> &Position {
        &self.after.board.position
    }

    /// Checks that only come out even rest on the whole exchange, and so on more than one piece.
    fn goal_alone(&self, first: Move) -> Goal {
        if self.after.takes_material(first) { Goal::GainOrFreeCapture } else { Goal::Gain }
    }

    fn mate_threat(&self, search: &mut ThreatSearch, firsts: &[Move]) -> Option<Threat> {
        let is_new =
            |&first: &Move| self.after.mates(search, first) && !self.past().mated(search, first);
        let first = firsts.iter().copied().find(is_new)?;
        let victim = self.position().king(!self.position().turn());
        (!search.is_spent()).then_some(Threat {
            attacker: first.from(),
            victim,
            first,
            means: Means::King,
        })
    }

    /// One threat to each victim, a heavy one if there is any.
    fn chases(&self, search: &mut ThreatSearch, firsts: &[Move]) -> Vec<Threat> {
        let mut threats: Vec<Threat> = Vec::new();
        for threat in firsts.iter().filter_map(|&first| self.chase(search, first).ok()) {
            let is_heavy = |threat| is_heavy(self.position(), threat);
            match threats.iter_mut().find(|known| known.victim == threat.victim) {
                Some(known) if !is_heavy(known) && is_heavy(&threat) => *known = threat,
                Some(_) => {}
                None => threats.push(threat),
            }
        }
        threats
    }

    /// Why the capture `first` makes no chase.
    pub fn excuse(&self, search: &mut ThreatSearch, first: Move) -> Excuse {
        let excuse = self.chase(search, first).err().unwrap_or(Excuse::Standing);
        if excuse != Excuse::Protected {
            excuse
        } else if !self.after.takes_material(first) {
            Excuse::HomePawn
        } else if self.after.is_exchange_offer(search, first) {
            Excuse::ExchangeOffer
        } else if self.after.wins_on_the_point(search, first) {
            Excuse::Costly
        } else {
            Excuse::Protected
        }
    }

    /// What `first` wins that could not be won in `past`.
    fn new_chase(
        &self,
        search: &mut ThreatSearch,
        first: Move,
        past: &EarlierThreats,
    ) -> Result<Threat, Excuse> {
        let (goal, target) = (Goal::GainOrFreeCapture, Bitboard::of(first.to()));
        // A capture that came out even before and is now a clear gain is new.
        let is_gain = self.after.wins(search, first, Goal::Gain, Bitboard::EMPTY).is_some();
        let is_new_capture = self.after.takes_material(first)
            && !past.won(search, first, if is_gain { Goal::Gain } else { goal });
        let old = if is_gain || self.after.takes_material(first) {
            past.victims(search)
        } else {
            past.victims_at_even_result(search)
        };
        let guards = past.exempt_guards(search);
        let known = guards | if is_new_capture { old & !target } else { old | target };
        let excuse =
            if guards.intersects(target) { Excuse::LoneDefender } else { Excuse::Standing };
        let winnings = self.after.wins(search, first, goal, known).ok_or(excuse)?;

        let alone = self.after.wins_alone(search, first, self.goal_alone(first), known);
        if self.is_by_king_or_pawn(search, first, alone) {
            return Err(Excuse::KingOrPawn);
        }
        // The search stops at the first gain, which may hide a greater one.
        if is_gain
            && !alone
            && let Some(victim) = self.after.taken_after_check(search, first, known)
        {
            return Ok(Threat { attacker: first.from(), victim, first, means: Means::Checks });
        }
        // A first capture that is only an even trade prepares the gain, and is not the gain itself.
        let others = winnings.victims & !target;
        let is_target = winnings.victims.intersects(target)
            && (others.is_empty() || self.after.wins_on_the_point(search, first));
        let victims = if is_target { target } else { others };
        let victim = victims.max_by_key(|&point| self.worth_on(point)).ok_or(excuse)?;
        Ok(Threat {
            attacker: first.from(),
            victim,
            first,
            means: self.means(first, victim, alone),
        })
    }

    /// A threat that rests on a piece which was about to be lost was empty until the move saved
    /// that piece. If the piece has no part in it, saving it makes nothing new.
    fn renewed_chase(&self, search: &mut ThreatSearch, first: Move) -> Result<Threat, Excuse> {
        let hanging = self.after.endangered(search);
        let saved = self.past().saved(search, hanging);
        let helpers = points_after_move(saved, self.mv) & !Bitboard::of(first.from());
        if helpers.is_empty() {
            return Err(Excuse::Standing);
        }
        let (goal, none) = (Goal::GainOrFreeCapture, Bitboard::EMPTY);
        let unaided = self.after.board.without(helpers).map(Threats::new);
        let unaided = unaided.filter(|unaided| unaided.board.forcing_moves().contains(&first));
        if unaided.as_ref().is_some_and(|unaided| unaided.wins(search, first, goal, none).is_some())
        {
            return Err(Excuse::Standing);
        }
        let threat = self.new_chase(search, first, &self.past().counting_loss_of(saved))?;
        let is_solo = unaided
            .is_some_and(|unaided| unaided.wins_alone(search, first, self.goal_alone(first), none));
        let means = if is_solo { threat.means } else { self.means(first, threat.victim, false) };
        Ok(Threat { means, ..threat })
    }

    /// A king or pawn may chase (26.1), unless another piece checks or backs its capture.
    fn is_by_king_or_pawn(&self, search: &mut ThreatSearch, first: Move, alone: bool) -> bool {
        let mut is_helped =
            || self.after.board.gives_check(first) || self.after.wins_on_the_point(search, first);
        matches!(self.position().mover(first).kind(), PieceKind::King | PieceKind::Pawn)
            && (alone || !is_helped())
    }

    fn means(&self, first: Move, victim: Point, alone: bool) -> Means {
        let by_checks = victim != first.to() && self.after.board.gives_check(first);
        match (by_checks, alone) {
            (true, true) => Means::Checks,
            (true, false) => Means::JointChecks,
            (false, true) if !self.has_protector(first) => Means::Unprotected,
            (false, true) if self.worth_on(victim) > self.worth_on(first.from()) => {
                Means::Outweighs
            }
            (false, _) => Means::Joint,
        }
    }

    /// Whether anything could answer `capture` but for the attacker's other pieces. A protector that
    /// one of those pins makes the chase joint; one that the facing of kings holds is no protector.
    fn has_protector(&self, capture: Move) -> bool {
        let after = self.position().after(capture);
        let mut protectors =
            after.attackers(capture.to(), after.occupied()) & after.side(after.turn());
        let king = after.points_of(!after.turn(), PieceKind::King);
        protectors.any(|protector| {
            !after.checkers_after(Move::new(protector, capture.to())).intersects(king)
        })
    }

    fn worth_on(&self, point: Point) -> i8 {
        self.position().piece_at(point).map_or(0, |piece| worth(piece.kind()))
    }
}
