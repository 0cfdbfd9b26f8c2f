//! Other engines in the whole app. Shell scripts stand in for their ways.

use std::path::PathBuf;
use std::process::Command;

use super::*;
use crate::model::board::aids::Aid;
use crate::model::engines::EnginesAction;
use crate::model::search::Lane;
use crate::model::settings::EngineSpec;

/// A well-behaved engine, but for the `case` branches given. It leaves its process id beside it.
fn stand_in(folder: &Path, branches: &str) -> PathBuf {
    let script = format!(
        "#!/bin/sh
        echo $$ >id
        while read -r line; do case $line in
            {branches}
            uci) echo 'id name Stand-in'
                echo 'option name Hash type spin default 1 min 1 max 8'
                echo uciok;;
            isready) echo readyok;;
            go*) echo 'info depth 7 score cp 55 pv e2e4'; echo 'bestmove e2e4';;
        esac; done"
    );
    std::fs::write(folder.join("text"), script).unwrap();
    // A file that this process wrote could be "busy" in another test's child.
    let mut install = Command::new("install");
    assert!(install.args(["text", "engine"]).current_dir(folder).status().unwrap().success());
    folder.join("engine")
}

impl Tabiya {
    fn analyse_with(&mut self, engine: EngineSpec) {
        let mut settings = Box::new(self.model().settings().clone());
        settings.analyst = Some(engine.path.clone());
        settings.set_engine(engine);
        self.0.state_mut().act(Action::Configure(settings));
        self.file(FileAction::Paste("[Event \"Test\"]\n\n*".into()));
        let lines = Action::Board(self.board().id(), BoardAction::Toggle(Aid::Lines));
        self.0.state_mut().act(lines);
        self.settle();
    }

    fn set_up(&mut self, engine: &Path) {
        self.menu("Analysis", "Engines…");
        self.0.state_mut().act(Action::Engines(EnginesAction::Probe(engine.into())));
    }
}

#[test]
fn an_engine_without_its_network_says_so_and_works_with_an_argument() {
    with_app(|app, home| {
        let lc0 = r#"go*) if [ "$1" = "--weights=my net" ]; then echo 'bestmove e2e4'
                else echo 'error No network found'; fi;;
            ucinewgame) [ -n "$1" ] || echo 'error No network found';;"#;
        let engine = stand_in(home, lc0);
        app.set_up(&engine);
        app.until(|app| app.shows("error No network found"));
        app.0.get_by_role_and_label(Role::TextInput, "Arguments").focus();
        app.settle();
        app.event(Event::Text(r#"--weights="my net""#.into()));
        app.key(Key::Enter);
        app.until(|app| app.shows("The engine is ready"));
        assert_eq!(app.model().settings().engine(&engine).program().args, ["--weights=my net"]);
    });
}

#[test]
fn an_option_that_the_engine_has_lost_is_left_out_and_can_be_forgotten() {
    with_app(|app, home| {
        let mut engine = EngineSpec::at(&stand_in(home, ""));
        engine.options.insert("Contempt".into(), "20".into());
        app.analyse_with(engine.clone());
        app.until(|app| app.shows("+0.55"));
        assert!(app.shows("has no option named \"Contempt\""));
        app.set_up(&engine.path);
        app.until(|app| app.shows("The engine is ready"));
        app.0.get_by_label("Forget Contempt").click_accesskit();
        app.settle();
        assert!(app.model().settings().engine(&engine.path).options.is_empty());
    });
}

#[test]
fn an_engine_that_gives_no_score_is_given_none() {
    with_app(|app, home| {
        app.analyse_with(EngineSpec::at(&stand_in(home, "go*) echo 'bestmove e2e4';;")));
        app.until(|app| app.shows("Engine gives no score"));
        assert!(app.shows("Line 1, –: 1.e4"));
        assert!(!app.shows("0.00") && !app.shows("Evaluation 0"));
    });
}

#[test]
fn quitting_ends_an_engine_that_never_finishes_loading() {
    let home = tempfile::tempdir().unwrap();
    let mut app = Tabiya::start(home.path(), SMALL);
    let hangs = "ucinewgame) touch hung; trap '' TERM; sleep 1000;;";
    app.analyse_with(EngineSpec::at(&stand_in(home.path(), hangs)));
    app.until(|app| app.board().is_loading(Lane::Analysis) && home.path().join("hung").exists());
    assert!(app.shows("Loading Engine…"));
    drop(app);
    let id = std::fs::read_to_string(home.path().join("id")).unwrap();
    assert!(
        !Command::new("sh")
            .args(["-c", "kill -0 $0", id.trim()])
            .output()
            .unwrap()
            .status
            .success()
    );
}
