//! Export: the kind of file, its few choices, and then the making of it.

use std::path::Path;

use egui::{ComboBox, Context, Key, Label, OpenUrl, ProgressBar, RichText, Slider, Ui, vec2};
use tabiya_core::Color;
use tabiya_diagram::{Diagrams, Paper};
use tabiya_study::puzzle::Theme;

use super::{body, buttons, dialog, form_row};
use crate::model::Action;
use crate::model::export::{
    Choices, Contents, Draft, ExportAction, Kind, PUZZLE_RATINGS, ProblemSet, ProblemSource, Stage,
    WORKSHEET_SIZES,
};
use crate::model::files::file_name;
use crate::model::settings::Settings;
use crate::ui::command::Command;
use crate::ui::theme::{Palette, space};
use crate::ui::widgets::{Icon, caption, field, labelled_button, primary, segmented, strong};
use crate::ui::{Output, announce};
use crate::words;

/// Of the form, whatever the kind, so that the buttons stay where they are.
const FORM_HEIGHT: f32 = 200.0;

pub fn show(ctx: &Context, draft: &Draft, settings: &Settings, out: &mut Output) {
    let mut answer = None;
    let stays = dialog(ctx, &title(draft), 480.0, |ui| {
        answer = match &draft.stage {
            Stage::Gathering | Stage::Choosing => choosing(ui, draft, settings, out),
            Stage::Writing(share) => {
                ui.label(format!("Making the file… {:.0}%", 100.0 * share));
                let bar = ui.add(
                    ProgressBar::new(*share).desired_height(space::S).fill(Palette::of(ui).accent),
                );
                bar.accessible_name("Making the file");
                ask(ui, None, "Cancel")
            }
            Stage::Exists(path) => {
                say(ui, format!("{} exists already. Replace it?", file_name(path)));
                let replace = ExportAction::Write { path: path.clone(), replace: true };
                ask(ui, Some(("Replace the file", replace)), "Cancel")
            }
            Stage::Failed(cause) => {
                say(ui, RichText::new(words::sentence(cause)).color(Palette::of(ui).danger));
                ask(ui, None, if draft.contents.is_some() { "Back" } else { "OK" })
            }
            Stage::Written(path, warning) => {
                say(ui, strong(format!("Saved {}", file_name(path))));
                let folder = path.parent().unwrap_or(path);
                ui.add(Label::new(caption(format!("in {}", folder.display()))).wrap());
                if let Some(warning) = warning {
                    say(ui, RichText::new(words::sentence(warning)).color(Palette::of(ui).warning));
                }
                written(ui, path)
            }
        };
    });
    let is_under_way = matches!(draft.stage, Stage::Writing(_) | Stage::Exists(_));
    let leave = if is_under_way { ExportAction::Cancel } else { ExportAction::Close };
    out.actions.extend(answer.or((!stays).then_some(leave)).map(Action::Export));
}

fn title(draft: &Draft) -> String {
    let games = draft.contents.as_ref().map_or(0, |contents| contents.games.as_slice().len());
    match (draft.kinds, games) {
        ([Kind::Worksheet], _) => "Make a worksheet".into(),
        (_, 2..) => format!("Export {}", words::games(games)),
        _ => "Export".into(),
    }
}

fn say(ui: &mut Ui, text: impl Into<RichText>) {
    announce(&ui.add(Label::new(text.into()).wrap()));
}

/// The way on, if there is one, and the way back to the choices.
fn ask(ui: &mut Ui, on: Option<(&str, ExportAction)>, back: &str) -> Option<ExportAction> {
    let mut answer = None;
    buttons(ui, |ui| {
        answer = on.filter(|(name, _)| ui.add(primary(ui, strong(*name))).clicked()).map(|it| it.1);
        if ui.button(back).clicked() {
            answer = Some(ExportAction::Cancel);
        }
    });
    answer
}

fn written(ui: &mut Ui, path: &Path) -> Option<ExportAction> {
    let mut answer = None;
    buttons(ui, |ui| {
        if ui.add(primary(ui, strong("Done"))).clicked() || is_confirmed(ui) {
            answer = Some(ExportAction::Close);
        }
        if let Ok(address) = url::Url::from_file_path(path)
            && ui.button("Open it").on_hover_text("In your browser, to see or print").clicked()
        {
            ui.ctx().open_url(OpenUrl::new_tab(address));
            answer = Some(ExportAction::Close);
        }
        if ui.button("Export again").clicked() {
            answer = Some(ExportAction::Cancel);
        }
    });
    answer
}

/// Enter, unless it is meant for a button that has the keyboard.
fn is_confirmed(ui: &Ui) -> bool {
    ui.input(|input| input.key_pressed(Key::Enter)) && ui.memory(|it| it.focused().is_none())
}

fn choosing(
    ui: &mut Ui,
    draft: &Draft,
    settings: &Settings,
    out: &mut Output,
) -> Option<ExportAction> {
    let (mut choices, mut paper) = (draft.choices.clone(), settings.paper);
    if draft.kinds.len() > 1 {
        kind_buttons(ui, draft.kinds, &mut choices.kind);
    }
    body(ui, |ui| {
        ui.set_min_height(if draft.kinds.len() > 1 { FORM_HEIGHT } else { 0.0 });
        ui.add(Label::new(describe(choices.kind).2).wrap());
        form(ui, draft, &mut choices, &mut paper);
    });
    let mut answer = None;
    buttons(ui, |ui| {
        let save = ui.add_enabled(draft.is_ready(), primary(ui, strong("Save…")));
        if save.clicked() || (draft.is_ready() && is_confirmed(ui)) {
            answer = Some(ExportAction::Save);
        }
        if choices.kind == Kind::Picture && ui.button("Copy").clicked() {
            out.run(Command::CopyImage);
            answer = Some(ExportAction::Close);
        }
        if ui.button("Cancel").clicked() {
            answer = Some(ExportAction::Close);
        }
        if draft.stage == Stage::Gathering {
            ui.label(caption("Reading the games…"));
        }
    });
    if paper != settings.paper {
        out.act(Action::Configure(Box::new(Settings { paper, ..settings.clone() })));
    }
    if choices != draft.choices {
        out.act(Action::Export(ExportAction::Choose(choices)));
    }
    answer
}

fn describe(kind: Kind) -> (Icon, &'static str, &'static str) {
    match kind {
        Kind::Book => {
            (Icon::BookOpen, "PDF", "Two columns with notes and diagrams, as in a chess book.")
        }
        Kind::Worksheet => {
            (Icon::LayoutGrid, "Worksheet", "A PDF with six problems a page, and the answers last.")
        }
        Kind::WebPage => (
            Icon::Globe,
            "Web page",
            "One file with a board to step through, for any browser or phone.",
        ),
        Kind::Animation => (Icon::Film, "GIF", "The main line at a move a second, for a chat."),
        Kind::Picture => (Icon::Image, "Picture", "The board as it is now, with its arrows."),
    }
}

fn kind_buttons(ui: &mut Ui, kinds: &[Kind], chosen: &mut Kind) {
    ui.horizontal(|ui| {
        let gaps = ui.spacing().item_spacing.x * (kinds.len() - 1) as f32;
        let size = vec2((ui.available_width() - gaps) / kinds.len() as f32, 52.0);
        for &kind in kinds {
            let (icon, name, _) = describe(kind);
            if labelled_button(ui, icon, name, name, kind == *chosen, size).clicked() {
                *chosen = kind;
            }
        }
    });
}

fn form(ui: &mut Ui, draft: &Draft, choices: &mut Choices, paper: &mut Paper) {
    let kind = choices.kind;
    if let Some((rating, theme)) = &mut choices.puzzles {
        puzzle_rows(ui, rating, theme);
        how_many(ui, &mut choices.most_problems, None);
    } else if kind == Kind::Worksheet
        && let Some(contents) = &draft.contents
        && !problem_rows(ui, contents, choices)
    {
        return;
    }
    if matches!(kind, Kind::Book | Kind::Worksheet | Kind::WebPage) {
        form_row(ui, "Title", |ui| {
            let field = field(&mut choices.title).hint_text("Optional").char_limit(200);
            ui.add(field.desired_width(f32::INFINITY)).accessible_name("Title");
        });
    }
    if kind == Kind::Book {
        form_row(ui, "Diagrams", |ui| diagram_choice(ui, &mut choices.diagrams));
    }
    if matches!(kind, Kind::Book | Kind::WebPage | Kind::Animation) {
        let sides =
            [(None, "As saved"), (Some(Color::White), "White"), (Some(Color::Black), "Black")];
        // A board has a side of its own.
        let sides = &sides[usize::from(draft.kinds.contains(&Kind::Picture))..];
        form_row(ui, "Seen from", |ui| _ = segmented(ui, &mut choices.bottom, sides));
        if draft.contents.as_ref().is_some_and(|contents| contents.reviewed.is_some()) {
            let name = "Add the computer's notes";
            form_row(ui, "Review", |ui| _ = ui.checkbox(&mut choices.with_reviews, name));
        }
    }
    if matches!(kind, Kind::Book | Kind::Worksheet) {
        let sizes = [(Paper::A4, "A4"), (Paper::Letter, "Letter")];
        form_row(ui, "Paper", |ui| _ = segmented(ui, paper, &sizes));
    }
    if kind == Kind::Picture {
        let formats = [(false, "PNG"), (true, "SVG, sharp at any size")];
        form_row(ui, "File", |ui| _ = segmented(ui, &mut choices.vector, &formats));
    }
}

fn diagram_choice(ui: &mut Ui, diagrams: &mut Diagrams) {
    let choices = [
        (Diagrams::Auto, "Automatic"),
        (Diagrams::Marked, "Marked"),
        (Diagrams::KeyMoments, "Key moments"),
        (Diagrams::Arrows, "Arrows"),
    ];
    segmented(ui, diagrams, &choices);
    ui.label(caption(match diagrams {
        Diagrams::Auto => "At moves marked with D, or else at a review's key moments.",
        Diagrams::Marked => "Only at moves marked with D.",
        Diagrams::KeyMoments => "At marked moves, and at the worst and best moves.",
        Diagrams::Arrows => "At marked moves, and wherever arrows are drawn.",
    }));
}

/// Returns whether there are any problems.
fn problem_rows(ui: &mut Ui, contents: &Contents, choices: &mut Choices) -> bool {
    let sets = &contents.problem_sets;
    let Some(set) = sets.get(choices.problem_set) else {
        let advice = "There is no problem to set yet. Press D at each position that should be one: \
                      the moves after it are the answer. Or review the game, to set its mistakes.";
        say(ui, RichText::new(advice).color(Palette::of(ui).warning));
        return false;
    };
    if set.source != ProblemSource::OwnMistakes {
        form_row(ui, "Problems", |ui| {
            let menu = ComboBox::from_id_salt("problems").width(ui.available_width()).truncate();
            let menu = menu.selected_text(set_name(set)).show_ui(ui, |ui| {
                for (index, set) in sets.iter().enumerate() {
                    ui.selectable_value(&mut choices.problem_set, index, set_name(set));
                }
            });
            menu.response.accessible_name("Problems");
        });
    }
    if set.problems.len() > WORKSHEET_SIZES[0] {
        how_many(ui, &mut choices.most_problems, Some(set.problems.len()));
    }
    true
}

fn puzzle_rows(ui: &mut Ui, rating: &mut u16, theme: &mut Option<Theme>) {
    let name = |theme: Option<Theme>| theme.map_or("Mixed".into(), |it| it.to_string());
    form_row(ui, "Theme", |ui| {
        let menu = ComboBox::from_id_salt("theme").width(ui.available_width());
        let menu = menu.selected_text(name(*theme)).show_ui(ui, |ui| {
            for choice in [None].into_iter().chain(Theme::ALL.map(Some)) {
                ui.selectable_value(theme, choice, name(choice));
            }
        });
        menu.response.accessible_name("Theme");
    });
    form_row(ui, "Rating", |ui| {
        ui.spacing_mut().slider_width = 240.0;
        ui.add(Slider::new(rating, PUZZLE_RATINGS).step_by(100.0)).accessible_name("Rating");
    });
}

/// `all` is how many there are, unless there are plenty.
fn how_many(ui: &mut Ui, most: &mut usize, all: Option<usize>) {
    let fewer = WORKSHEET_SIZES.into_iter().filter(|&size| all.is_none_or(|all| size < all));
    let every = all.map(|all| (usize::MAX, format!("All {all}")));
    let sizes: Vec<_> = fewer.map(|size| (size, size.to_string())).chain(every).collect();
    let sizes: Vec<_> = sizes.iter().map(|(size, name)| (*size, name.as_str())).collect();
    let mut shown = if all.is_some_and(|all| *most >= all) { usize::MAX } else { *most };
    form_row(ui, "How many", |ui| {
        if segmented(ui, &mut shown, &sizes) {
            *most = shown;
        }
    });
}

fn set_name(ProblemSet { source, problems }: &ProblemSet) -> String {
    match source {
        ProblemSource::MistakesOf(player) => format!("Mistakes by {player} ({})", problems.len()),
        ProblemSource::OwnMistakes => format!("My mistakes ({})", problems.len()),
        ProblemSource::Marked => {
            format!("Marked and set-up positions ({})", problems.len())
        }
    }
}
