//! The window's look: one spacing scale, one accent colour, the fonts, light and dark.

use std::sync::Arc;

use egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Margin, Shadow,
    Stroke, Style, TextStyle, Theme, Ui, vec2,
};
use tabiya_diagram::Font;

/// The spacing scale, in points.
pub mod space {
    pub const XS: f32 = 4.0;
    pub const S: f32 = 8.0;
    pub const M: f32 = 12.0;
    pub const L: f32 = 16.0;
}

/// The type scale, in points.
pub mod size {
    pub const SMALL: f32 = 12.0;
    pub const BODY: f32 = 14.0;
    pub const TITLE: f32 = 18.0;
}

pub const RADIUS: u8 = 6;
/// The height of buttons and fields.
pub const CONTROL_HEIGHT: f32 = 28.0;

/// Every colour of the window outside the board. Text colours reach 4.5:1 on `surface`.
pub struct Palette {
    /// Behind the board.
    pub background: Color32,
    /// Cards, menus and dialogs.
    pub surface: Color32,
    /// Buttons, and areas set off within a card.
    pub raised: Color32,
    pub hover: Color32,
    pub border: Color32,
    pub text: Color32,
    pub muted: Color32,
    /// A fill that carries white text.
    pub accent: Color32,
    /// The accent as a colour of text or lines.
    pub link: Color32,
    pub good: Color32,
    pub caution: Color32,
    pub warning: Color32,
    pub danger: Color32,
}

const fn rgb(hex: u32) -> Color32 {
    let [_, red, green, blue] = hex.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

const LIGHT: Palette = Palette {
    background: rgb(0xEC_EAE6),
    surface: rgb(0xFF_FFFF),
    raised: rgb(0xF1_F0ED),
    hover: rgb(0xE2_E0DB),
    border: rgb(0xD8_D5CF),
    text: rgb(0x26_2522),
    muted: rgb(0x6B_6862),
    accent: rgb(0x22_6BC0),
    link: rgb(0x1C_62B5),
    good: rgb(0x35_7A18),
    caution: rgb(0x14_7595),
    warning: rgb(0xA6_5F00),
    danger: rgb(0xC2_2F2F),
};

const DARK: Palette = Palette {
    background: rgb(0x17_1614),
    surface: rgb(0x26_2421),
    raised: rgb(0x33_312D),
    hover: rgb(0x43_403B),
    border: rgb(0x3E_3B36),
    text: rgb(0xE6_E4E0),
    muted: rgb(0xA3_9F98),
    accent: rgb(0x2B_72C4),
    link: rgb(0x6F_B0F5),
    good: rgb(0x86_C25A),
    caution: rgb(0x5B_BDE0),
    warning: rgb(0xEC_A93A),
    danger: rgb(0xF2_7470),
};

impl Palette {
    pub fn of(ui: &Ui) -> &'static Palette {
        if ui.visuals().dark_mode { &DARK } else { &LIGHT }
    }

    /// Its tones are dark enough to carry white text, whatever the window's theme.
    pub fn light() -> &'static Palette {
        &LIGHT
    }
}

fn bold_family() -> FontFamily {
    FontFamily::Name("bold".into())
}

pub fn regular(size: f32) -> FontId {
    FontId::proportional(size)
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, bold_family())
}

/// Sets the fonts and both styles. They take effect from the next frame.
pub fn install(ctx: &Context) {
    ctx.set_fonts(fonts());
    ctx.add_plugin(super::bidi::RightToLeft);
    ctx.style_mut_of(Theme::Light, |style| restyle(style, &LIGHT));
    ctx.style_mut_of(Theme::Dark, |style| restyle(style, &DARK));
}

/// Switches the fading of menus and dialogs on or off.
pub fn allow_motion(ctx: &Context, allowed: bool) {
    let seconds = if allowed { 0.1 } else { 0.0 };
    if ctx.global_style().animation_time != seconds {
        ctx.all_styles_mut(|style| style.animation_time = seconds);
    }
}

/// Noto Sans for Latin, Greek and Cyrillic, then the icons, then DejaVu for chess signs.
fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    for (name, bytes) in [
        ("regular", Font::Regular.bytes()),
        ("bold", Font::Bold.bytes()),
        ("icons", lucide_icons::LUCIDE_FONT_BYTES),
        ("signs", Font::Signs.bytes()),
    ] {
        fonts.font_data.insert(name.into(), Arc::new(FontData::from_static(bytes)));
    }
    let fallbacks = fonts.families.remove(&FontFamily::Proportional).unwrap_or_default();
    for (family, face) in [(FontFamily::Proportional, "regular"), (bold_family(), "bold")] {
        let ours = [face, "icons", "signs"].map(String::from);
        fonts.families.insert(family, ours.into_iter().chain(fallbacks.clone()).collect());
    }
    fonts.families.entry(FontFamily::Monospace).or_default().push("signs".into());
    fonts
}

fn restyle(style: &mut Style, palette: &Palette) {
    style.text_styles = [
        (TextStyle::Small, regular(size::SMALL)),
        (TextStyle::Body, regular(size::BODY)),
        (TextStyle::Button, regular(size::BODY)),
        (TextStyle::Heading, bold(size::TITLE)),
        (TextStyle::Monospace, FontId::monospace(size::SMALL)),
    ]
    .into();
    style.interaction.selectable_labels = false;

    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(space::S, space::S);
    spacing.button_padding = vec2(space::M, space::XS);
    spacing.interact_size = vec2(CONTROL_HEIGHT, CONTROL_HEIGHT);
    spacing.window_margin = Margin::from(space::L);
    spacing.menu_margin = Margin::from(space::S);
    spacing.icon_width = space::L;
    spacing.icon_spacing = space::S;
    spacing.combo_height = 320.0;

    let visuals = &mut style.visuals;
    let shadow = Color32::from_black_alpha(if visuals.dark_mode { 110 } else { 40 });
    visuals.window_shadow = Shadow { offset: [0, 4], blur: 16, spread: 0, color: shadow };
    visuals.popup_shadow = visuals.window_shadow;
    visuals.panel_fill = palette.background;
    visuals.window_fill = palette.surface;
    visuals.window_stroke = Stroke::new(1.0, palette.border);
    visuals.window_corner_radius = CornerRadius::same(RADIUS + 2);
    visuals.menu_corner_radius = CornerRadius::same(RADIUS + 2);
    visuals.faint_bg_color = palette.raised;
    visuals.extreme_bg_color = palette.background;
    visuals.text_edit_bg_color = Some(palette.raised);
    visuals.weak_text_color = Some(palette.muted);
    visuals.hyperlink_color = palette.link;
    visuals.warn_fg_color = palette.warning;
    visuals.error_fg_color = palette.danger;
    visuals.selection.bg_fill = palette.accent.lerp_to_gamma(palette.surface, 0.7);
    visuals.selection.stroke = Stroke::new(1.5, palette.link);
    visuals.slider_trailing_fill = true;

    let widgets = &mut visuals.widgets;
    let none = Stroke::NONE;
    for (widget, fill, outline) in [
        (&mut widgets.noninteractive, palette.surface, Stroke::new(1.0, palette.border)),
        (&mut widgets.inactive, palette.raised, none),
        (&mut widgets.hovered, palette.hover, none),
        (&mut widgets.open, palette.hover, none),
        // Keyboard focus is drawn as "active", so this outline is the focus ring.
        (&mut widgets.active, palette.hover, Stroke::new(1.5, palette.link)),
    ] {
        widget.weak_bg_fill = fill;
        widget.bg_fill = palette.hover;
        widget.bg_stroke = outline;
        widget.fg_stroke = Stroke::new(1.5, palette.text);
        widget.corner_radius = CornerRadius::same(RADIUS - 1);
        widget.expansion = 0.0;
    }
}
