//! The game's tags and result.

use egui::{Context, Key, Label, Response, RichText, Ui};
use jiff::civil::Date;
use tabiya_core::{Game, GameResult, Tags};

use super::{body, buttons, dialog, form_row};
use crate::model::Action;
use crate::model::board::BoardAction;
use crate::model::board::edit::Edit;
use crate::model::board::scoresheet::eco;
use crate::model::date::GameDate;
use crate::model::document::{BoardId, Document};
use crate::ui::theme::{Palette, size, space};
use crate::ui::widgets::{
    Icon, caption, field, focus_once, icon_button, primary_button, segmented,
};
use crate::ui::{Output, announce};

/// The tags that always have a field, in the order of the form. One that is left empty is removed.
const USUAL: [&str; 9] =
    ["White", "WhiteElo", "Black", "BlackElo", "Event", "Site", "Date", "Round", "ECO"];
const SHORT_FIELD: f32 = 84.0;
const DATE_FIELD: f32 = 104.0;
const HIGHEST_RATING: u16 = 4000;

pub struct TagsDialog {
    board: BoardId,
    /// As the dialog found it. Only what the user changes is applied, since a game may go on behind it.
    original: Game,
    today: Date,
    usual: [Tag; USUAL.len()],
    others: Vec<Tag>,
    result: GameResult,
    new_name: String,
    complaint: Option<String>,
    wants_focus: bool,
}

struct Tag {
    name: String,
    was: Option<String>,
    typed: String,
    /// It is wrong, and the user has tried to apply it.
    is_refused: bool,
}

/// What the text in a field comes to.
#[derive(PartialEq)]
enum Reading {
    Value(String),
    Ambiguous(Vec<GameDate>),
    Wrong(&'static str),
}

impl TagsDialog {
    pub fn new(document: &Document, today: Date) -> TagsDialog {
        let game = document.game();
        let mut usual = USUAL.map(|name| Tag::new(name, game.tags().get(name)));
        if let [.., code @ Tag { was: None, .. }] = &mut usual {
            code.typed = eco(game).unwrap_or_default().into();
        }
        let others = game.tags().iter().filter(|(name, _)| !USUAL.contains(name));
        TagsDialog {
            board: document.revision().board,
            original: game.clone(),
            today,
            usual,
            others: others.map(|(name, value)| Tag::new(name, Some(value))).collect(),
            result: game.result(),
            new_name: String::new(),
            complaint: None,
            wants_focus: true,
        }
    }

    pub fn show(&mut self, ctx: &Context, out: &mut Output) -> bool {
        dialog(ctx, "Game details", 460.0, |ui| {
            let mut applies = false;
            body(ui, |ui| applies = self.form(ui));
            buttons(ui, |ui| {
                applies |= primary_button(ui, "Apply").clicked();
                if ui.button("Cancel").clicked() {
                    ui.close();
                }
            });
            if let Some(changes) = applies.then(|| self.changes()).flatten() {
                out.act(Action::Board(self.board, BoardAction::Edit(changes)));
                ui.close();
            }
        })
    }

    /// `None` while a field is wrong or can mean two things.
    fn changes(&mut self) -> Option<Edit> {
        let is_gone =
            |name: &&str| !USUAL.contains(name) && self.others.iter().all(|it| it.name != *name);
        let removed = self.original.tags().iter().map(|(name, _)| name).filter(is_gone);
        let mut changes: Vec<_> = removed.map(|name| (name.to_owned(), None)).collect();
        let mut is_right = true;
        for tag in self.usual.iter_mut().chain(&mut self.others) {
            match tag.reading(self.today) {
                Reading::Value(value) if tag.was.as_ref() == Some(&value) => {}
                Reading::Value(value) if value.is_empty() && USUAL.contains(&&*tag.name) => {
                    changes.extend(tag.was.is_some().then(|| (tag.name.clone(), None)));
                }
                Reading::Value(value) => changes.push((tag.name.clone(), Some(value))),
                _ => (tag.is_refused, is_right) = (true, false),
            }
        }
        let result = (self.result != self.original.result()).then_some(self.result);
        is_right.then_some(Edit::Tags(changes, result))
    }

    /// Returns whether Enter was pressed in a tag's field.
    fn form(&mut self, ui: &mut Ui) -> bool {
        let (today, mut entered) = (self.today, false);
        let [white, white_rating, black, black_rating, event, site, date, round, eco] =
            &mut self.usual;
        focus_once(ui, "White", &mut self.wants_focus);
        for (player, rating) in [(white, white_rating), (black, black_rating)] {
            form_row(ui, &player.name.clone(), |ui| {
                ui.horizontal(|ui| {
                    entered |= player.field(ui, ui.available_width() - SHORT_FIELD - space::S);
                    entered |= rating.field(ui, SHORT_FIELD);
                });
                rating.verdict(ui, today);
            });
        }
        form_row(ui, "Result", |ui| {
            let results = [
                (GameResult::WhiteWins, "1–0"),
                (GameResult::Draw, "½–½"),
                (GameResult::BlackWins, "0–1"),
                (GameResult::Unfinished, "Unfinished"),
            ];
            segmented(ui, &mut self.result, &results);
        });
        // A question about the date stands beside it, so that the fields below stay where they are.
        form_row(ui, "Date", |ui| {
            ui.horizontal(|ui| {
                entered |= date.field(ui, DATE_FIELD);
                date.verdict(ui, today);
            });
        });
        for tag in [event, site] {
            form_row(ui, &tag.name.clone(), |ui| entered |= tag.field(ui, ui.available_width()));
        }
        form_row(ui, "Round", |ui| {
            ui.horizontal(|ui| {
                entered |= round.field(ui, SHORT_FIELD);
                ui.add_space(space::L);
                ui.label(RichText::new("ECO").weak());
                entered |= eco.field(ui, SHORT_FIELD);
            });
        });
        self.others.retain_mut(|tag| {
            let mut stays = true;
            form_row(ui, &tag.name.clone(), |ui| {
                ui.horizontal(|ui| {
                    entered |= tag.field(ui, ui.available_width() - 36.0);
                    stays =
                        !icon_button(ui, Icon::Trash, &format!("Remove {}", tag.name)).clicked();
                });
                tag.verdict(ui, today);
            });
            stays
        });
        form_row(ui, "New tag", |ui| self.new_tag(ui));
        entered
    }

    fn new_tag(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            let input = field(&mut self.new_name).hint_text("Annotator").desired_width(180.0);
            let entered = is_entered(&ui.add(input).accessible_name("New tag"));
            let has_name = !self.new_name.trim().is_empty();
            if ui.add_enabled(has_name, egui::Button::new("Add")).clicked() || (entered && has_name)
            {
                self.add_tag();
            }
        });
        self.complaint.iter().for_each(|complaint| drop(complain(ui, complaint)));
    }

    fn add_tag(&mut self) {
        let name = self.new_name.trim();
        self.complaint = if self.usual.iter().chain(&self.others).any(|tag| tag.name == name) {
            Some(format!("There is a field for {name} already."))
        } else {
            Tags::default().set(name, "").err().map(|error| error.to_string())
        };
        if self.complaint.is_none() {
            self.others.push(Tag::new(name, None));
            self.new_name.clear();
        }
    }
}

impl Tag {
    fn new(name: &str, value: Option<&str>) -> Tag {
        let (was, typed) = (value.map(str::to_owned), value.unwrap_or_default().to_owned());
        Tag { name: name.into(), was, typed, is_refused: false }
    }

    fn is_date(&self) -> bool {
        matches!(&*self.name, "Date" | "EventDate" | "UTCDate")
    }

    fn is_rating(&self) -> bool {
        matches!(&*self.name, "WhiteElo" | "BlackElo")
    }

    /// What the file had stays as it is, right or wrong.
    fn reading(&self, today: Date) -> Reading {
        let text = self.typed.trim();
        let is_rating = text == "-" || text.parse().is_ok_and(|it: u16| it <= HIGHEST_RATING);
        match () {
            _ if self.was.as_ref() == Some(&self.typed) => Reading::Value(self.typed.clone()),
            _ if text.is_empty() => Reading::Value(String::new()),
            _ if self.is_rating() && !is_rating => {
                Reading::Wrong("A rating is a number, such as 1850.")
            }
            _ if self.is_date() => match &GameDate::meanings(text, today)[..] {
                [] => {
                    Reading::Wrong("That is no date. Type one like 23/12/2026, or only the year.")
                }
                [date] => Reading::Value(date.to_tag()),
                dates => Reading::Ambiguous(dates.to_vec()),
            },
            _ => Reading::Value(text.into()),
        }
    }

    /// Returns whether Enter was pressed in it.
    fn field(&mut self, ui: &mut Ui, width: f32) -> bool {
        let (hint, name) = match &*self.name {
            "White" | "Black" => ("Surname, First name", self.name.clone()),
            "WhiteElo" | "BlackElo" => ("Rating", self.name.replace("Elo", "'s rating")),
            _ if self.is_date() => ("23/12/2026, or today", self.name.clone()),
            _ => ("", self.name.clone()),
        };
        let mut input = field(&mut self.typed).hint_text(hint).desired_width(width);
        if USUAL.contains(&&*self.name) {
            input = input.id(focus_once(ui, &self.name, &mut false));
        }
        let response = ui.add(input).accessible_name(name);
        self.is_refused &= !response.changed();
        is_entered(&response)
    }

    /// Says how a typed date was understood, asks which was meant, or says what is wrong.
    fn verdict(&mut self, ui: &mut Ui, today: Date) {
        match self.reading(today) {
            Reading::Value(value) if self.is_date() && value != self.typed => {
                GameDate::meanings(&value, today)
                    .iter()
                    .for_each(|it| drop(ui.label(caption(it.spelled()))));
            }
            Reading::Wrong(why) if self.is_refused => drop(complain(ui, why)),
            Reading::Ambiguous(dates) => drop(ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().button_padding.x = space::XS;
                ui.spacing_mut().item_spacing.x = space::XS;
                match self.is_refused {
                    true => complain(ui, "Which?"),
                    false => ui.label(caption("Which?")),
                };
                for date in dates {
                    if ui.button(date.spelled()).clicked() {
                        (self.typed, self.is_refused) = (date.to_tag(), false);
                    }
                }
            })),
            _ => {}
        }
    }
}

fn is_entered(field: &Response) -> bool {
    field.lost_focus() && field.ctx.input(|input| input.key_pressed(Key::Enter))
}

fn complain(ui: &mut Ui, text: &str) -> Response {
    let text = RichText::new(text).size(size::SMALL).color(Palette::of(ui).danger);
    let response = ui.add(Label::new(text).wrap());
    announce(&response);
    response
}
