//! The class of one move: what the mover could do after it, and could not do before.

use std::cell::OnceCell;

use super::earlier_threats::EarlierThreats;
use super::loose_position::LoosePosition;
use super::material::worth;
use super::probe::{Goal, Probe};
use super::threats::Threats;
use crate::board::{Bitboard, Move, PieceKind, Point, Position};
use crate::rules::conduct::{Class, Conduct, Excuse, Means, Threat};
use crate::rules::cycle::{Step, carry};

/// The questions about one move. The mover is to play both before and after it.
pub(super) struct Classifier {
    before: Position,
    mv: Move,
    after: Threats,
    past: OnceCell<EarlierThreats>,
}

/// A king that steps out of check is idle whatever it threatens (26.1.2).
pub(super) fn is_king_evasion(Step { before, mv, .. }: Step) -> bool {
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
    pub fn class(&self, probe: &mut Probe) -> Class {
        let firsts = self.after.scene.forcing_moves();
        if self.mate_threat(probe, &firsts).is_some() {
            Class::MateThreat
        } else if firsts.iter().any(|&first| self.chase(probe, first).is_ok()) {
            Class::Chase
        } else {
            Class::Idle
        }
    }

    pub fn conduct(&self, probe: &mut Probe) -> Conduct {
        let firsts = self.after.scene.forcing_moves();
        match self.mate_threat(probe, &firsts) {
            Some(threat) => Conduct::new(Class::MateThreat, vec![threat]),
            None => Conduct::new(Class::Chase, self.chases(probe, &firsts)),
        }
    }

    /// The chase that begins with `first`, or why there is none.
    fn chase(&self, probe: &mut Probe, first: Move) -> Result<Threat, Excuse> {
        if self.after.wins(probe, first, self.goal(first), Bitboard::EMPTY).is_none() {
            return Err(Excuse::Protected);
        }
        let threat = match self.new_chase(probe, first, self.past()) {
            Err(Excuse::Standing) => self.renewed_chase(probe, first),
            found => found,
        }?;
        // With questions left open the threat may be an old one, and doubt favours the accused.
        if probe.is_spent() { Err(Excuse::Standing) } else { Ok(threat) }
    }

    fn past(&self) -> &EarlierThreats {
        self.past.get_or_init(|| {
            EarlierThreats::new(Threats::new(LoosePosition::new(&self.before)), self.mv)
        })
    }

    fn position(&self) -> &Position {
        &self.after.scene.position
    }

    fn goal(&self, first: Move) -> Goal {
        if self.after.takes_material(first) { Goal::GainOrFreeCapture } else { Goal::Gain }
    }

    fn mate_threat(&self, probe: &mut Probe, firsts: &[Move]) -> Option<Threat> {
        let is_new =
            |&first: &Move| self.after.mates(probe, first) && !self.past().mated(probe, first);
        let first = firsts.iter().copied().find(is_new)?;
        let victim = self.position().king(!self.position().turn());
        (!probe.is_spent()).then_some(Threat {
            attacker: first.from(),
            victim,
            first,
            means: Means::King,
        })
    }

    /// One threat to each victim, a heavy one if there is any.
    fn chases(&self, probe: &mut Probe, firsts: &[Move]) -> Vec<Threat> {
        let mut threats: Vec<Threat> = Vec::new();
        for threat in firsts.iter().filter_map(|&first| self.chase(probe, first).ok()) {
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
    pub fn excuse(&self, probe: &mut Probe, first: Move) -> Excuse {
        let excuse = self.chase(probe, first).err().unwrap_or(Excuse::Standing);
        if excuse != Excuse::Protected {
            excuse
        } else if !self.after.takes_material(first) {
            Excuse::HomePawn
        } else if self.after.is_exchange_offer(probe, first) {
            Excuse::ExchangeOffer
        } else if self.after.wins_on_the_point(probe, first) {
            Excuse::Costly
        } else {
            Excuse::Protected
        }
    }

    /// What `first` wins that could not be won in `past`.
    fn new_chase(
        &self,
        probe: &mut Probe,
        first: Move,
        past: &EarlierThreats,
    ) -> Result<Threat, Excuse> {
        let (goal, target) = (self.goal(first), Bitboard::of(first.to()));
        // A capture that came out even before and is now a clear gain is new.
        let is_gain = self.after.wins(probe, first, Goal::Gain, Bitboard::EMPTY).is_some();
        let is_new_capture = self.after.takes_material(first)
            && !past.won(probe, first, if is_gain { Goal::Gain } else { goal });
        let old = past.victims(probe);
        let guards = past.exempt_guards(probe);
        let known = guards | if is_new_capture { old & !target } else { old | target };
        let excuse = if guards.intersects(target) { Excuse::DrawingPost } else { Excuse::Standing };
        let spoils = self.after.wins(probe, first, goal, known).ok_or(excuse)?;

        let alone = self.after.wins_alone(probe, first, goal, known);
        if self.is_by_king_or_pawn(probe, first, alone) {
            return Err(Excuse::KingOrPawn);
        }
        // A first capture that is only an even trade prepares the gain, and is not the gain itself.
        let others = spoils.victims & !target;
        let is_target = spoils.victims.intersects(target)
            && (others.is_empty() || self.after.wins_on_the_point(probe, first));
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
    fn renewed_chase(&self, probe: &mut Probe, first: Move) -> Result<Threat, Excuse> {
        let hanging = self.after.endangered(probe);
        let saved = self.past().saved(probe, hanging);
        let helpers = carry(saved, self.mv) & !Bitboard::of(first.from());
        if helpers.is_empty() {
            return Err(Excuse::Standing);
        }
        let (goal, none) = (self.goal(first), Bitboard::EMPTY);
        let unaided = self.after.scene.without(helpers).map(Threats::new);
        let unaided = unaided.filter(|unaided| unaided.scene.forcing_moves().contains(&first));
        if unaided.as_ref().is_some_and(|unaided| unaided.wins(probe, first, goal, none).is_some())
        {
            return Err(Excuse::Standing);
        }
        let threat = self.new_chase(probe, first, &self.past().minding(saved))?;
        let is_solo = unaided.is_some_and(|unaided| unaided.wins_alone(probe, first, goal, none));
        let means = if is_solo { threat.means } else { self.means(first, threat.victim, false) };
        Ok(Threat { means, ..threat })
    }

    /// A king or pawn may chase (26.1), unless another piece checks or backs its capture.
    fn is_by_king_or_pawn(&self, probe: &mut Probe, first: Move, alone: bool) -> bool {
        let mut is_helped =
            || self.after.scene.gives_check(first) || self.after.wins_on_the_point(probe, first);
        matches!(self.position().mover(first).kind(), PieceKind::King | PieceKind::Pawn)
            && (alone || !is_helped())
    }

    fn means(&self, first: Move, victim: Point, alone: bool) -> Means {
        let by_checks = victim != first.to() && self.after.scene.gives_check(first);
        match (by_checks, alone) {
            (true, true) => Means::Checks,
            (true, false) => Means::JointChecks,
            (false, true) if !self.has_root(first) => Means::Unprotected,
            (false, true) if self.worth_on(victim) > self.worth_on(first.from()) => {
                Means::Outweighs
            }
            (false, _) => Means::Joint,
        }
    }

    /// Whether anything could answer `capture` but for the attacker's other pieces. A root that
    /// one of those pins makes the chase joint; one that the facing of kings holds is no root.
    fn has_root(&self, capture: Move) -> bool {
        let after = self.position().after(capture);
        let mut roots = after.attackers(capture.to(), after.occupied()) & after.side(after.turn());
        let king = after.points_of(!after.turn(), PieceKind::King);
        roots.any(|root| !after.checkers_after(Move::new(root, capture.to())).intersects(king))
    }

    fn worth_on(&self, point: Point) -> i8 {
        self.position().piece_at(point).map_or(0, |piece| worth(piece.kind()))
    }
}
