//! The exercise on the board. It takes the place of the move list, which would give the answer away.

use egui::{Color32, Label, RichText, Sides, Ui};
use tabiya_study::exercise::{Exercise, FULL_POINTS, Hint, Stage, Subject};
use tabiya_study::history::Event;
use tabiya_study::mistake::Mistake;
use tabiya_study::moves::{after, numbered};
use tabiya_study::puzzle::Puzzle;
use tabiya_study::schedule::Grade;
use tabiya_study::session::Plan;

use super::{above, below, scrolled};
use crate::model::Action;
use crate::model::board::BoardAction;
use crate::model::board::exercise::{ExerciseAction, Solving};
use crate::model::record::rating_text;
use crate::model::training::{Run, Training, TrainingAction};
use crate::ui::theme::{self, Palette, size, space};
use crate::ui::widgets::{Icon, caption, choice_button, icon_button};
use crate::ui::{Output, announce};

pub fn show(ui: &mut Ui, solving: &Solving, training: &Training, out: &mut Output) {
    let run = training.run().filter(|_| solving.retry().is_none());
    above(ui, "exercise", |ui| heading(ui, solving, run, training, out));
    below(ui, "exercise buttons", |ui| buttons(ui, solving, run, out));
    scrolled(ui, |ui| {
        ui.spacing_mut().item_spacing.y = space::XS + 2.0;
        let exercise = solving.exercise();
        let (text, color) = status(solving, Palette::of(ui));
        let text = RichText::new(text).font(theme::bold(size::BODY + 2.0)).color(color);
        announce(&ui.add(Label::new(text).wrap()));
        for text in [explanation(solving), hint(exercise), exercise.comment().to_owned()] {
            if !text.is_empty() {
                announce(&ui.add(Label::new(text).wrap()));
            }
        }
        match exercise.subject() {
            Subject::Puzzle(puzzle) if is_done(exercise) => about_puzzle(ui, puzzle, run, training),
            Subject::Mistake(mistake) if run.is_some() => about_mistake(ui, mistake, out),
            Subject::Line { chapter: title }
            | Subject::Problem { title, .. }
            | Subject::Guess { title } => note(ui, title),
            Subject::Puzzle(_) | Subject::Mistake(_) => {}
        }
        if !matches!(exercise.subject(), Subject::Mistake(_)) {
            note(ui, &latest_moves(exercise));
        }
    });
}

fn is_done(exercise: &Exercise) -> bool {
    *exercise.stage() == Stage::Done
}

fn note(ui: &mut Ui, text: &str) {
    if !text.is_empty() {
        ui.add(Label::new(caption(text)).wrap());
    }
}

fn heading(
    ui: &mut Ui,
    solving: &Solving,
    run: Option<&Run>,
    training: &Training,
    out: &mut Output,
) {
    let exercise = solving.exercise();
    let title = match (run.map(|run| run.session.plan()), exercise.subject()) {
        (None, _) => "Try again",
        (Some(Plan::Streak), _) => "Streak",
        (_, Subject::Puzzle(_) | Subject::Problem { .. }) => "Puzzle",
        (_, Subject::Mistake(_)) => "Your mistake",
        (_, Subject::Line { .. }) if exercise.is_lesson() => "New line",
        (_, Subject::Line { .. }) => "Your repertoire",
        (_, Subject::Guess { .. }) => "Guess the move",
    };
    ui.spacing_mut().item_spacing.y = 0.0;
    let close = |ui: &mut Ui| icon_button(ui, Icon::X, "Close the exercise").clicked();
    if Sides::new().shrink_left().truncate().show(ui, |ui| ui.heading(title), close).1 {
        out.on_board(BoardAction::Exercise(ExerciseAction::Close));
    }
    let progress = match (solving.retry(), run) {
        (Some(retry), _) => format!("{} of {}", retry.place().0, retry.place().1),
        (None, Some(run)) => progress(exercise, run, training),
        (None, None) => String::new(),
    };
    note(ui, &progress);
}

fn progress(exercise: &Exercise, run: &Run, training: &Training) -> String {
    let (session, score) = (&run.session, run.session.score());
    let place = match (session.plan(), session.place()) {
        _ if matches!(exercise.subject(), Subject::Guess { .. }) => {
            let points: u32 = exercise.guesses().iter().map(|guess| guess.points).sum();
            return format!(
                "{points} of {} points",
                FULL_POINTS as usize * exercise.guesses().len()
            );
        }
        (Plan::Streak, _) => {
            return format!("{} in a row · best {}", score.right, training.history().best_streak());
        }
        (_, Some((number, total))) => Some(format!("{number} of {total}")),
        (Plan::Today, _) => (run.due > 0).then(|| format!("{} left today", run.due)),
        (Plan::Lines { .. }, _) => Some(match session.lines_left() {
            0 => "The last line".into(),
            left => format!("{left} more to come"),
        }),
        (Plan::Item(_), _) => None,
        _ => Some(format!("Your rating {}", rating_text(&training.history().puzzle_rating()))),
    };
    let score = (score.total > 0).then(|| format!("{} of {} right", score.right, score.total));
    place.into_iter().chain(score).collect::<Vec<_>>().join(" · ")
}

/// The one thing to know just now.
fn status(solving: &Solving, palette: &Palette) -> (String, Color32) {
    let (exercise, solver) = (solving.exercise(), solving.exercise().solver());
    let san = |mv| exercise.question_position().san(mv);
    let plain = |text: String| (text, palette.text);
    match (exercise.stage(), exercise.subject(), solving.wrong()) {
        (Stage::Preparing(_), ..) => plain("One moment…".into()),
        (&Stage::Judging(mv), ..) => plain(format!("Checking {}…", san(mv))),
        (Stage::Done, Subject::Guess { .. }, _) => plain("The game is over".into()),
        (_, Subject::Guess { .. }, _) => plain(format!("What did {solver} play?")),
        (Stage::Done, ..) => ending(exercise, palette),
        (&Stage::Aside(mv), ..) => (format!("{} is right too", san(mv)), palette.good),
        (_, _, Some(wrong)) => {
            let fault = match exercise.subject() {
                Subject::Line { .. } => "is not your move here",
                Subject::Mistake(it) if it.played() == wrong.mv => "is the move of the game",
                _ if wrong.reason.is_empty() => "is not the best",
                _ => "does not work",
            };
            (format!("{} {fault}", san(wrong.mv)), palette.danger)
        }
        (Stage::Reading, ..) => plain(last_move(exercise)),
        (Stage::Asking, Subject::Line { .. }, _) => plain(match exercise.answer() {
            Some(mv) if exercise.is_teaching() => format!("Play {}", san(mv)),
            Some(mv) if exercise.hint() == Hint::Move => format!("This line goes on {}", san(mv)),
            _ => "What do you play here?".into(),
        }),
        (_, Subject::Line { .. }, _) => plain(last_move(exercise)),
        (_, Subject::Mistake(_), _) => plain(format!("Find a better move for {solver}")),
        _ if exercise.grade().is_some() => ("Right. Keep going".into(), palette.good),
        _ => plain(format!("Find the best move for {solver}")),
    }
}

fn ending(exercise: &Exercise, palette: &Palette) -> (String, Color32) {
    let is_line = matches!(exercise.subject(), Subject::Line { .. });
    let (text, color) = match (exercise.grade(), exercise.subject()) {
        (None, _) if is_line => ("Now play it from memory", palette.text),
        (_, Subject::Mistake(mistake)) => {
            let mv = exercise.line().pop().unwrap_or(mistake.better()[0]);
            let praise = if mv == mistake.better()[0] { "is the best move" } else { "is good too" };
            return (format!("{} {praise}", mistake.position().san(mv)), palette.good);
        }
        (Some(Grade::Wrong), _) if is_line => ("This line will come again", palette.warning),
        (Some(Grade::Wrong), _) => ("That is the solution", palette.warning),
        (Some(Grade::Hinted), _) => ("Done, with a hint", palette.caution),
        _ if is_line => ("Right", palette.good),
        _ => ("Solved", palette.good),
    };
    (text.into(), color)
}

fn explanation(solving: &Solving) -> String {
    let exercise = solving.exercise();
    match (exercise.subject(), solving.wrong()) {
        (_, Some(wrong)) => wrong.reason.clone(),
        (Subject::Mistake(mistake), _) => {
            let played = numbered(&mistake.position(), &[mistake.played()]);
            let why = if is_done(exercise) { mistake.text.as_str() } else { "" };
            format!("In the game: {played}. {why}").trim_end().to_owned()
        }
        (Subject::Guess { .. }, _) => exercise.guesses().last().map_or_else(String::new, |it| {
            let (played, points, reason) = (&it.played, it.points, &it.reason);
            match &it.guessed {
                same if same == played => format!("{played} was played: +{points}."),
                other => format!("{played} was played. Your {other}: +{points}. {reason}"),
            }
        }),
        _ => String::new(),
    }
}

/// The hint in words, which the board also shows.
fn hint(exercise: &Exercise) -> String {
    let Some(mv) = exercise.answer().filter(|_| !exercise.is_teaching()) else {
        return String::new();
    };
    let position = exercise.question_position();
    match (exercise.hint(), exercise.idea(), position.role_at(mv.from())) {
        (Hint::Idea, Some(theme), _) => format!("Hint: {}.", theme.to_string().to_lowercase()),
        (Hint::Piece, _, Some(role)) => format!("Hint: move the {} on {}.", role.name(), mv.from()),
        (Hint::Move, ..) => format!("Play {}.", position.san(mv)),
        _ => String::new(),
    }
}

fn last_moves(exercise: &Exercise, most: usize) -> String {
    let line = exercise.line();
    let (earlier, latest) = line.split_at(line.len().saturating_sub(most));
    numbered(&after(exercise.start(), earlier), latest)
}

fn last_move(exercise: &Exercise) -> String {
    Some(last_moves(exercise, 1)).filter(|it| !it.is_empty()).unwrap_or("The line begins".into())
}

fn latest_moves(exercise: &Exercise) -> String {
    last_moves(exercise, 24)
}

fn about_puzzle(ui: &mut Ui, puzzle: &Puzzle, run: Option<&Run>, training: &Training) {
    let rated = (puzzle.rating > 0).then(|| format!("Rated {}", puzzle.rating));
    let facts: Vec<_> =
        rated.into_iter().chain(puzzle.themes.iter().map(|it| it.to_string())).collect();
    ui.add(Label::new(facts.join(" · ")).wrap());
    let rating = training.history().puzzle_rating();
    let change = run.map_or(0.0, |run| rating.rating.round() - run.rating.rating.round());
    if change != 0.0 {
        ui.add(Label::new(format!("Your rating: {} ({change:+})", rating_text(&rating))).wrap());
    }
}

fn about_mistake(ui: &mut Ui, mistake: &Mistake, out: &mut Output) {
    note(ui, &mistake.game.title);
    ui.horizontal_wrapped(|ui| {
        if ui.link("Open the game").clicked() {
            out.act(Action::Training(TrainingAction::OpenGame(mistake.item())));
        }
        if ui.link("Drop it").on_hover_text("Never set this position again").clicked() {
            out.act(Action::Training(TrainingAction::Record(Event::Drop { item: mistake.item() })));
            out.act(Action::Training(TrainingAction::Next));
        }
    });
}

fn buttons(ui: &mut Ui, solving: &Solving, run: Option<&Run>, out: &mut Output) {
    let (exercise, board) = (solving.exercise(), out.board);
    let act = |action| board.map(|id| Action::Board(id, action));
    let on = |action| act(BoardAction::Exercise(action));
    let is_last = solving.retry().is_some_and(|retry| retry.place().0 == retry.place().1);
    let can_answer = solving.awaits_move() && !exercise.is_teaching();
    let is_guess = matches!(exercise.subject(), Subject::Guess { .. });
    let train = |action| run.map(|_| Action::Training(action));
    let has_begun_later = run.is_some_and(|run| {
        run.file.is_some() && run.session.score().total == 0 && run.session.place() > Some((2, 0))
    });
    let choices = match exercise.stage() {
        Stage::Done => vec![
            (if is_last { "Finish" } else { "Next" }, on(ExerciseAction::GoOn)),
            ("Analyse", train(TrainingAction::Analyse)),
        ],
        Stage::Reading => vec![("Continue", on(ExerciseAction::GoOn))],
        Stage::Wrong(..) if exercise.pause().is_none() => {
            vec![("Retry", on(ExerciseAction::GoOn)), ("Answer", on(ExerciseAction::ShowAnswer))]
        }
        _ => vec![
            ("Hint", act(BoardAction::Hint).filter(|_| !is_guess && !exercise.is_lesson())),
            ("Answer", on(ExerciseAction::ShowAnswer).filter(|_| !exercise.is_lesson())),
            ("Skip", on(ExerciseAction::Next).filter(|_| !is_guess)),
            ("From the first", train(TrainingAction::StartOver).filter(|_| has_begun_later)),
        ],
    };
    let waits = solving.awaits_word() && exercise.pause().is_none();
    ui.spacing_mut().item_spacing = egui::Vec2::splat(space::XS);
    ui.horizontal_wrapped(|ui| {
        for (index, (name, action)) in choices.into_iter().enumerate() {
            let Some(action) = action else { continue };
            let is_enabled = waits || can_answer || name == "Skip";
            let button =
                ui.add_enabled_ui(is_enabled, |ui| choice_button(ui, name, waits && index == 0));
            if button.inner.clicked() {
                out.act(action);
            }
        }
    });
}
