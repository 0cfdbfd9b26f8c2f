//! The list of repertoires, and one of them: its chapters, its gaps and its refuted moves.

use std::sync::Arc;

use egui::{ComboBox, ScrollArea, Sides, Ui};
use tabiya_core::{Color, Move, Position};
use tabiya_study::history::{Event, Source};
use tabiya_study::moves::{after, numbered};
use tabiya_study::repertoire::{Repertoire, Scope};
use tabiya_study::session::Plan;
use tabiya_study::trainer::Progress;

use super::{ROW, count, explain, progress_bar, progress_text, row, row_button, scrolled};
use crate::model::Action;
use crate::model::boards::Placement;
use crate::model::export::Material;
use crate::model::files::{FileAction, Purpose};
use crate::model::training::{FileUse, Inspection, Training, TrainingAction};
use crate::ui::widgets::{Icon, choice_button, icon_button, segmented};
use crate::ui::{Memo, Output};
use crate::words;

const HOW: &str = "Any PGN file or exported Lichess study is a repertoire once it has a colour. To \
    build one move by move, play a line in Analyse and choose Analysis > Train this.";
const DEPTHS: [Option<u32>; 6] = [None, Some(5), Some(8), Some(10), Some(15), Some(20)];

#[derive(Clone, Copy, Default, PartialEq)]
enum Part {
    #[default]
    Chapters,
    Gaps,
    Refuted,
}

#[derive(Default)]
pub struct RepertoiresPage {
    part: Part,
    depth: Option<u32>,
    /// Of each repertoire, by training's revision.
    progress: Memo<u64, Vec<Progress>>,
    /// Of each chapter that has something to learn, with its index. The examples come last.
    chapters: Memo<(u64, Source), Vec<(usize, Progress)>>,
}

impl RepertoiresPage {
    pub fn show(&mut self, ui: &mut Ui, training: &Training, out: &mut Output) {
        match training.inspection() {
            Some(inspection) => self.one(ui, inspection, training, out),
            None => scrolled(ui, "repertoires", |ui| self.list(ui, training, out)),
        }
    }

    fn progress(&mut self, training: &Training) -> &[Progress] {
        let (trainer, today) = (training.trainer(), training.today());
        self.progress.get(training.revision(), || {
            let of = |it: &Arc<Repertoire>| trainer.progress(it.items().iter().copied(), today);
            trainer.repertoires.iter().map(of).collect()
        })
    }

    fn list(&mut self, ui: &mut Ui, training: &Training, out: &mut Output) {
        self.part = Part::Chapters;
        let repertoires = &training.trainer().repertoires;
        ui.horizontal_wrapped(|ui| {
            for color in Color::ALL {
                if choice_button(ui, &format!("Add a file for {color}…"), repertoires.is_empty())
                    .clicked()
                {
                    out.act(Action::File(FileAction::Pick(Purpose::Train(FileUse::Repertoire(
                        color,
                    )))));
                }
            }
        });
        for (repertoire, &progress) in repertoires.iter().zip(self.progress(training)) {
            let (name, color) = (repertoire.name(), repertoire.color());
            let detail = match progress.total() {
                0 => format!("It has no moves for {color}"),
                _ => format!("{color} · {}", progress_text(progress)),
            };
            row(ui, &name, &detail, |ui| {
                remove(ui, repertoire.source(), out);
                if row_button(ui, "Train", &name) {
                    out.train(TrainingAction::Inspect(Some(repertoire.source().clone())));
                }
                progress_bar(ui, progress, 90.0);
            });
        }
        for (source, cause) in training.unreadable() {
            row(ui, &words::collection(&source.path), cause, |ui| remove(ui, source, out));
        }
        if !training.unreadable().is_empty() {
            explain(ui, "If a file has moved, add it again: what you have learnt is kept.");
        }
        explain(ui, HOW);
    }

    fn one(&mut self, ui: &mut Ui, inspection: &Inspection, training: &Training, out: &mut Output) {
        let repertoire = &inspection.repertoire;
        let index =
            training.trainer().repertoires.iter().position(|it| Arc::ptr_eq(it, repertoire));
        let progress = index.map(|index| self.progress(training)[index]).unwrap_or_default();
        ui.horizontal(|ui| {
            if icon_button(ui, Icon::ArrowLeft, "All repertoires").clicked() {
                out.train(TrainingAction::Inspect(None));
            }
            let detail = format!("{} · {}", repertoire.color(), progress_text(progress));
            row(ui, &repertoire.name(), &detail, |ui| {
                let path = repertoire.source().path.clone();
                if icon_button(ui, Icon::Pencil, "Edit the file").clicked() {
                    out.act(Action::File(FileAction::Open(path, None, Placement::NewTab)));
                }
                if icon_button(ui, Icon::Printer, "Export or print…").clicked() {
                    out.export(Material::Repertoire(Arc::clone(repertoire)));
                }
                let spar =
                    ui.button("Spar").on_hover_text("Play a game that opens with these lines");
                if spar.clicked() {
                    out.train(TrainingAction::Spar(Arc::clone(repertoire)));
                }
                for (name, learn) in [("Drill", false), ("Learn", true)] {
                    if choice_button(ui, name, learn == (progress.new > 0)).clicked() {
                        out.start(self.plan(repertoire, None, learn));
                    }
                }
            });
        });

        let gaps =
            inspection.gaps.as_ref().map_or("Gaps".into(), |it| format!("Gaps ({})", it.len()));
        let refuted = match inspection.refuted.len() {
            0 if inspection.checked < 1.0 => "Refuted".into(),
            found => format!("Refuted ({found})"),
        };
        let parts = [(Part::Chapters, "Chapters"), (Part::Gaps, &gaps), (Part::Refuted, &refuted)];
        Sides::new().show(
            ui,
            |ui| segmented(ui, &mut self.part, &parts),
            |ui| depth(ui, &mut self.depth),
        );
        match self.part {
            Part::Chapters => self.chapters(ui, repertoire, training, out),
            Part::Gaps => gaps_list(ui, inspection, out),
            Part::Refuted => refuted_list(ui, inspection, out),
        }
    }

    fn plan(&self, repertoire: &Arc<Repertoire>, chapter: Option<usize>, learn: bool) -> Plan {
        let scope = Box::new(Scope { chapter, branch: None, depth: self.depth });
        Plan::Lines { repertoire: Arc::clone(repertoire), scope, learn }
    }

    fn chapters(
        &mut self,
        ui: &mut Ui,
        repertoire: &Arc<Repertoire>,
        training: &Training,
        out: &mut Output,
    ) {
        let chapters =
            self.chapters.get((training.revision(), repertoire.source().clone()), || {
                let of = |index| {
                    training.trainer().progress(repertoire.chapter_items(index), training.today())
                };
                let all = (0..repertoire.chapters().len()).map(|index| (index, of(index)));
                let mut all: Vec<_> = all.filter(|(_, progress)| progress.total() > 0).collect();
                all.sort_by_key(|&(index, _)| repertoire.chapters()[index].is_example);
                all
            });
        let mut chosen = None;
        rows(ui, "chapters", chapters, |ui, &(index, progress)| {
            let chapter = &repertoire.chapters()[index];
            let detail = match chapter.is_example {
                true => format!("Example · {}", count(progress.total(), "move")),
                false => progress_text(progress),
            };
            row(ui, &chapter.name, &detail, |ui| {
                for (name, learn) in [("Drill", false), ("Learn", true)] {
                    chosen =
                        chosen.or(row_button(ui, name, &chapter.name).then_some((index, learn)));
                }
                progress_bar(ui, progress, 60.0);
            });
        });
        if let Some((index, learn)) = chosen {
            out.start(self.plan(repertoire, Some(index), learn));
        }
    }
}

fn rows<T>(ui: &mut Ui, name: &str, all: &[T], mut show: impl FnMut(&mut Ui, &T)) {
    ScrollArea::vertical().id_salt(name).auto_shrink(false).show_rows(
        ui,
        ROW,
        all.len(),
        |ui, range| {
            all[range].iter().for_each(|one| show(ui, one));
        },
    );
}

fn remove(ui: &mut Ui, source: &Source, out: &mut Output) {
    let name = format!("Stop training {}. The file stays.", words::collection(&source.path));
    if icon_button(ui, Icon::X, &name).clicked() {
        out.train(TrainingAction::Record(Event::RemoveRepertoire(source.clone())));
    }
}

fn depth(ui: &mut Ui, depth: &mut Option<u32>) {
    let name =
        |depth: Option<u32>| depth.map_or("Whole lines".into(), |it| format!("To move {it}"));
    let list = ComboBox::from_id_salt("depth").selected_text(name(*depth)).show_ui(ui, |ui| {
        DEPTHS.into_iter().for_each(|choice| _ = ui.selectable_value(depth, choice, name(choice)));
    });
    list.response.accessible_name("Depth");
}

fn gaps_list(ui: &mut Ui, inspection: &Inspection, out: &mut Output) {
    let Some(gaps) = &inspection.gaps else { return explain(ui, "Looking for gaps…") };
    let rating = inspection.rating / 100 * 100;
    explain(ui, &format!("What players rated about {rating} do that you have no answer to."));
    rows(ui, "gaps", gaps, |ui, gap| {
        let often = format!("1 game in {:.0}", gap.chance.recip());
        line_row(ui, inspection, (&gap.start, &gap.moves), &often, out);
    });
}

fn refuted_list(ui: &mut Ui, inspection: &Inspection, out: &mut Output) {
    explain(
        ui,
        &match (inspection.checked, inspection.refuted.len()) {
            (share @ ..1.0, _) => {
                format!("The engine has checked {:.0}% of your moves…", 100.0 * share)
            }
            (_, 0) => "The engine finds no mistake among your moves.".into(),
            _ => "The engine calls these moves of yours mistakes.".into(),
        },
    );
    rows(ui, "refuted", &inspection.refuted, |ui, it| {
        line_row(ui, inspection, (&it.start, &it.moves), &it.reason, out);
    });
}

/// A line's last move, what there is to say about it, and the moves before it.
fn line_row(
    ui: &mut Ui,
    inspection: &Inspection,
    (start, moves): (&Position, &[Move]),
    remark: &str,
    out: &mut Output,
) {
    let Some((&last, earlier)) = moves.split_last() else { return };
    let last = numbered(&after(start, earlier), &[last]);
    let before = if earlier.is_empty() {
        String::new()
    } else {
        format!("after {}", numbered(start, earlier))
    };
    row(ui, &format!("{last} · {remark}"), &before, |ui| {
        if row_button(ui, "Analyse", &last) {
            out.train(TrainingAction::OpenLine(
                inspection.repertoire.color(),
                *start,
                moves.to_vec(),
            ));
        }
    });
}
