//! Reviewing the game of an analysis board, and playing its lines through.

use std::cmp::Reverse;
use std::time::Duration;

use tabiya_ai::review::{Depth, Finding, Review, is_reviewed};
use tabiya_core::{Game, Move, NodeId};

use super::scoresheet::Scoresheet;
use super::{Board, BoardAction, Mode};
use crate::model::Action;
use crate::model::document::{Revision, Step};
use crate::model::env::Env;
use crate::model::message::Announcement;
use crate::model::my_games::{Entry, MyGamesAction, Overwrite};
use crate::model::search::{Answer, Ask, Lane, Question};
use crate::model::training::TrainingAction;

/// Between the moves of a line that is played through.
const PACE: Duration = Duration::from_millis(900);

#[derive(Default)]
pub(super) struct Analysis {
    reviewing: Option<Depth>,
    /// Stays for as long as the user steps about in it.
    line: Option<ShownLine>,
    /// When that line goes on by itself.
    next_move: Option<Duration>,
    pub scoresheet: Scoresheet,
}

/// One of the lines that a review gives for a move.
#[derive(Clone, Debug, PartialEq)]
pub struct ShownLine {
    /// The judged move.
    pub about: NodeId,
    /// Where the line starts, and then its moves.
    pub nodes: Vec<NodeId>,
}

impl ShownLine {
    /// What the opponent can do after the move, as far as the game holds that line.
    pub fn punishing(game: &Game, finding: &Finding) -> Option<ShownLine> {
        let node = &game[finding.node];
        // Where the game ends within the line, the review has written its last move a second time.
        let moves = [&[node.mv()?], &finding.punishing_line[..]].concat();
        ShownLine::of(finding, follow(game, node.parent()?, &moves).split_off(1))
    }

    /// What to play instead.
    pub fn better(game: &Game, finding: &Finding) -> Option<ShownLine> {
        ShownLine::of(finding, follow(game, game[finding.node].parent()?, &finding.better_line))
    }

    fn of(finding: &Finding, nodes: Vec<NodeId>) -> Option<ShownLine> {
        (nodes.len() > 1).then_some(ShownLine { about: finding.node, nodes })
    }
}

/// `from`, and the most nodes after it that have `moves`.
fn follow(game: &Game, from: NodeId, moves: &[Move]) -> Vec<NodeId> {
    let fitting =
        game[from].children().iter().filter(|&&it| game[it].mv() == moves.first().copied());
    let rest =
        fitting.map(|&child| follow(game, child, &moves[1..])).min_by_key(|it| Reverse(it.len()));
    [vec![from], rest.unwrap_or_default()].concat()
}

impl Analysis {
    pub fn deadline(&self) -> Option<Duration> {
        self.next_move
    }
}

impl Board {
    /// A game that is being played must end first.
    pub fn can_review(&self) -> bool {
        self.document.has_moves() && self.unfinished().is_none() && self.exercise().is_none()
    }

    fn reviewing(&self) -> Option<Depth> {
        if let Mode::Analysis(analysis) = &self.mode { analysis.reviewing } else { None }
    }

    pub(super) fn set_reviewing(&mut self, depth: Option<Depth>) {
        if let Mode::Analysis(analysis) = &mut self.mode {
            analysis.reviewing = depth;
        }
    }

    pub(super) fn start_review(&mut self, depth: Depth, env: &mut Env) {
        self.set_reviewing(self.can_review().then_some(depth));
        let is_usual = self.reviewing() == Some(Depth::Quick) && env.settings.analyst().is_none();
        if let Some((revision, review)) = self.ready_review.take_if(|_| is_usual)
            && revision == self.document.revision()
        {
            self.reviewed(&review, env);
        }
    }

    /// Whether this is a stored game as it was opened, which a review made earlier would add to.
    pub(in crate::model) fn may_show_kept_review(&self) -> bool {
        let document = &self.document;
        self.is_analysis() && self.is_idle() && !document.is_edited() && document.home().is_some()
    }

    /// An opened game shows the review at once. One that was just played keeps it until it is asked for.
    pub(in crate::model) fn take_kept_review(
        &mut self,
        revision: Revision,
        review: Review,
        env: &Env,
    ) {
        if revision != self.document.revision() || is_reviewed(self.document.game()) {
            return;
        }
        if self.may_show_kept_review() && self.interrupted(&env.settings).is_none() {
            self.document.supplement(|game| review.apply(game));
        } else {
            self.ready_review = Some((revision, review));
        }
    }

    pub(super) fn review_question(&self, env: &Env) -> Option<Question> {
        let ask = Ask::Review { depth: self.reviewing()?, engine: env.settings.analyst() };
        Some(Question::at(self.document.game(), self.document.main_end(), ask))
    }

    /// How far the running review has come, from 0 to 1.
    pub fn review_progress(&self) -> Option<f32> {
        self.reviewing().map(|_| match self.searches.answer(Lane::Review) {
            Some(&Answer::Reviewing { done, total }) => done as f32 / total.max(1) as f32,
            _ => 0.0,
        })
    }

    /// The review of one of "My games" is stored at once, unless other edits would go with it.
    pub(super) fn reviewed(&mut self, review: &Review, env: &mut Env) {
        self.set_reviewing(None);
        let was_stored = self.document.matches(self.document.kept());
        self.change(env, |game| review.apply(game));
        if was_stored {
            let entry = Entry::of(&self.document, Overwrite::Always);
            env.then(Action::MyGames(MyGamesAction::Keep(entry)));
        } else if self.document.kept().is_none() {
            self.keep(env);
        }
        let (game, file) = (self.document.snapshot().game, self.document.path().map(Into::into));
        env.then(Action::Training(TrainingAction::Reviewed(game, file)));
        env.announce(Announcement::ReviewReady);
    }

    /// The line that the user asked to see, while the board is in it.
    pub fn shown_line(&self) -> Option<&ShownLine> {
        let Mode::Analysis(analysis) = &self.mode else { return None };
        analysis.line.as_ref().filter(|line| line.nodes.contains(&self.document.cursor()))
    }

    pub(super) fn show_line(&mut self, line: ShownLine, env: &mut Env) {
        if let Mode::Analysis(analysis) = &mut self.mode
            && let Some(&start) = line.nodes.first()
        {
            (analysis.line, analysis.next_move) = (Some(line), Some(env.now + PACE / 2));
            self.document.step(Step::To(start));
        }
    }

    /// Any action stops a line from going on. Only a single step keeps the card on its move.
    pub(super) fn interrupt_line(&mut self, action: &BoardAction) {
        use BoardAction::{Flip, Look};
        let stays = self.shown_line().is_some()
            && matches!(
                action,
                Flip | BoardAction::Step(Step::Back | Step::Forward)
                    | Look(Step::Back | Step::Forward)
            );
        if let Mode::Analysis(analysis) = &mut self.mode {
            analysis.next_move = None;
            analysis.line.take_if(|_| !stays);
        }
    }

    pub(super) fn advance_line(&mut self, env: &mut Env) {
        let Mode::Analysis(analysis) = &mut self.mode else { return };
        if analysis.next_move.take_if(|due| *due <= env.now).is_none() {
            return;
        }
        let (cursor, nodes) =
            (self.document.cursor(), analysis.line.iter().flat_map(|it| &it.nodes));
        if let Some(next) = nodes.copied().skip_while(|&node| node != cursor).nth(1) {
            analysis.next_move = Some(env.now + PACE);
            self.look(Step::To(next), env);
        }
    }
}
