//! The numbers that the search is tuned by. Scores are in the search's units, and reductions in
//! 1024ths of a ply.

/// Each line is a setting, its value, and the step by which `cargo xtask tune` varies it.
macro_rules! settings {
    ($($(#[$doc:meta])* $name:ident $value:literal, $step:literal;)+) => {
        /// The search's margins, reductions and rewards.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct Settings {
            $($(#[$doc])* pub(super) $name: i32,)+
        }

        impl Default for Settings {
            fn default() -> Settings {
                Settings { $($name: $value,)+ }
            }
        }

        impl Settings {
            /// Each setting's name, value and step.
            pub fn each(&mut self) -> impl Iterator<Item = (&'static str, &mut i32, i32)> {
                [$((stringify!($name), &mut self.$name, $step),)+].into_iter()
            }
        }
    };
}

settings! {
    /// Reverse futility: the margin for each ply, for its square, and less if improving.
    surplus_per_ply 56, 18;
    surplus_per_square 8, 5;
    surplus_improving 56, 25;
    /// More on a former principal variation, and in 64ths of the evaluation's correction.
    surplus_was_pv 40, 40;
    surplus_correction 32, 24;
    /// So far above beta, a position counts as improving.
    improving_margin 64, 70;
    /// The null move: the evaluation's least height above beta, less for each ply, and more
    /// where no cutoff is expected.
    pass_margin 120, 50;
    pass_margin_per_ply 16, 7;
    pass_unexpected 60, 60;
    pass_reduction 4400, 700;
    probcut_margin 170, 45;
    probcut_stored_margin 430, 140;

    /// Late move pruning: the quiet moves tried, in 16ths, and more for each square of the depth.
    late_moves 56, 18;
    late_moves_per_square 16, 5;
    futility_margin 100, 35;
    futility_per_ply 80, 25;
    capture_futility_margin 220, 80;
    /// What a capture may gain, for each pawn that its victim is worth.
    victim_per_pawn 250, 60;
    bad_history_per_ply 3200, 1100;
    /// What a move may lose in the exchange, in hundredths of a pawn.
    capture_loss_per_ply 90, 28;
    quiet_loss_per_square 20, 8;
    check_loss 300, 130;
    quiescence_margin 130, 45;
    /// In 256ths, the share of what is missing to alpha that a capture must then win.
    quiescence_need 64, 40;
    quiescence_loss 30, 50;

    /// Late move reductions: the base, its growth in 1024ths, and what adds to it or takes from it.
    reduction_base 800, 300;
    reduction_growth 205, 35;
    reduction_capture 1300, 500;
    reduction_scout 700, 380;
    reduction_expected_cutoff 1600, 450;
    reduction_not_improving 600, 350;
    reduction_stored_capture 850, 400;
    reduction_many_cutoffs 750, 380;
    reduction_stored_failure 550, 450;
    reduction_root 900, 600;
    reduction_was_pv 900, 380;
    reduction_check 1200, 450;
    reduction_history 114, 32;
    reduction_correction 8, 6;
    /// A reduced move that beats the best by so much is searched deeper, and by less, shallower.
    deeper_margin 36, 18;
    shallower_margin 6, 6;
    hindsight_loss 100, 45;

    /// Singular extensions: the margin for each ply in 16ths, then those for a second and third ply.
    singular_margin 13, 4;
    double_margin 12, 8;
    triple_margin 70, 30;
    /// Near the leaves, a stored refutation is extended where the evaluation is so far below alpha.
    rescue_margin 40, 35;

    /// What the best move earns in the histories for each ply, and what those before it lose.
    bonus_per_ply 220, 65;
    malus_per_ply 240, 70;
    /// In 16ths of that bonus, for a move that the table confirms, one that has no good answer,
    /// and one that is searched again.
    bonus_stored 8, 6;
    bonus_unanswered 9, 5;
    bonus_second_look 9, 7;
    /// In 16ths, for each unit by which a quiet move changes the evaluation.
    bonus_evaluation 110, 70;
    /// What a safe check, and a move out of a lesser piece's attack, add in the order of moves.
    safe_check_order 14000, 7000;
    escape_order 9000, 6000;

    /// In 1024ths, the weights of the corrections.
    correction_pawns 76, 24;
    correction_pieces 68, 22;
    correction_moves 68, 24;
    aspiration_width 12, 4;
}
