//! What can be trained from the board on screen: its line in a repertoire, or its game by guessing.

use egui::{Context, Label, Sides, Ui};
use tabiya_core::Color;
use tabiya_study::exercise::Exercise;
use tabiya_study::history::Source;
use tabiya_study::moves::numbered;
use tabiya_study::repertoire::Scope;
use tabiya_study::session::Plan;

use super::{body, dialog};
use crate::model::training::TrainingAction;
use crate::model::{Action, Model};
use crate::ui::Output;
use crate::ui::widgets::{caption, strong};
use crate::words;

pub fn show(ctx: &Context, model: &Model, out: &mut Output) -> bool {
    let Some(board) = model.board() else { return false };
    let (training, document) = (model.training(), board.document());
    let (game, start) = (document.game(), *document.game().start());
    let moves = game.moves_to(document.cursor());
    let is_playable = !moves.is_empty() && !moves.iter().any(|mv| mv.is_null());
    let mut choose = |ui: &mut Ui, action| {
        out.act(Action::Training(action));
        ui.close();
    };
    dialog(ctx, "Train this", 460.0, |ui| {
        body(ui, |ui| {
            ui.label(strong("The line up to here"));
            let line = if moves.is_empty() {
                "Make its moves first.".into()
            } else {
                numbered(&start, &moves)
            };
            ui.add(Label::new(caption(line)).wrap());
            let mut sources = training.history().repertoires().to_vec();
            sources.retain(|source| training.unreadable().iter().all(|(bad, _)| bad != source));
            let own = Color::ALL.map(|color| training.own_repertoire(color));
            sources.extend(own.into_iter().filter(|it| !sources.contains(it)).collect::<Vec<_>>());
            sources.sort_by_key(|source| source.color != board.bottom());
            for source in sources {
                let held = training.trainer().repertoires.iter().find(|it| *it.source() == source);
                let held = held.filter(|it| it.holds(document.position()));
                row(ui, &source, |ui, name| {
                    if let Some(repertoire) = held.cloned() {
                        if ui
                            .button("Drill from here")
                            .accessible_name(format!("Drill {name} from here"))
                            .clicked()
                        {
                            let branch = Some((start, moves.clone()));
                            let scope = Box::new(Scope { branch, ..Scope::default() });
                            choose(
                                ui,
                                TrainingAction::Start(Plan::Lines {
                                    repertoire,
                                    scope,
                                    learn: false,
                                }),
                            );
                        }
                    } else if ui
                        .add_enabled(is_playable, egui::Button::new("Add the line"))
                        .accessible_name(format!("Add the line to {name}"))
                        .clicked()
                    {
                        choose(ui, TrainingAction::AddLine(source.clone(), start, moves.clone()));
                    }
                });
            }
            ui.separator();
            ui.label(strong("The whole game"));
            ui.horizontal_wrapped(|ui| {
                for color in Color::ALL {
                    let button = egui::Button::new(format!("Guess {color}'s moves"));
                    if ui.add_enabled(game.main_line().nth(1).is_some(), button).clicked() {
                        let exercises = Exercise::guess_the_move(game, color).into_iter().collect();
                        choose(ui, TrainingAction::Start(Plan::Exercises(exercises)));
                    }
                }
            });
        });
    })
}

fn row(ui: &mut Ui, source: &Source, button: impl FnOnce(&mut Ui, &str)) {
    let name = words::collection(&source.path);
    let left = |ui: &mut Ui| {
        ui.label(caption(source.color.to_string()));
        ui.label(&name);
    };
    Sides::new().shrink_left().truncate().show(ui, left, |ui| button(ui, &name));
}
