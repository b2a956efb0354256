//! What is drawn, read back from the meshes and the text.

use bevy::{mesh::VertexAttributeValues, prelude::*};
use bevy_runmap::{Fog, KindStyle, Picture, RoomSight, ShownMap, prelude::*, runmap::MapBuilder};

use crate::game::{Game, step, still};

pub fn vertices(game: &mut Game) -> Vec<Vec2> {
    painting(game)
        .into_iter()
        .flat_map(|(_, positions, _)| positions)
        .map(|at| Vec3::from(at).xy())
        .collect()
}

/// Each mesh's texture, positions and colours, in a fixed order.
pub fn painting(game: &mut Game) -> Vec<(AssetId<Image>, Vec<[f32; 3]>, Vec<[f32; 4]>)> {
    let parts = game.all::<With<Mesh2d>>();
    assert!(!parts.is_empty(), "nothing is drawn");
    let (meshes, materials) =
        (game.world().resource::<Assets<Mesh>>(), game.world().resource::<Assets<ColorMaterial>>());
    let read = |part| {
        let mesh = meshes.get(game.get::<Mesh2d>(part)).unwrap();
        let material = materials.get(game.get::<MeshMaterial2d<ColorMaterial>>(part)).unwrap();
        let Some(VertexAttributeValues::Float32x4(colors)) = mesh.attribute(Mesh::ATTRIBUTE_COLOR)
        else {
            panic!("no colours")
        };
        let positions = mesh.attribute(Mesh::ATTRIBUTE_POSITION).unwrap().as_float3().unwrap();
        (material.texture.as_ref().unwrap().id(), positions.to_vec(), colors.clone())
    };
    let mut painting: Vec<_> = parts.into_iter().map(read).collect();
    painting.sort_by(|a, b| a.partial_cmp(b).unwrap());
    painting
}

pub fn count(game: &mut Game, text: &str) -> usize {
    game.texts().iter().filter(|own| *own == text).count()
}

const ELITE_IN_LEGEND: Vec2 = Vec2::new(1190.0, 158.0);

#[test]
fn the_tooltip_and_the_legend_can_each_be_turned_off() {
    let (mut game, view) = Game::with_view();
    for (tooltip, legend) in [(true, true), (false, true), (true, false), (false, false)] {
        game.insert(view, Theme { tooltip, legend, ..still() });
        game.point(game.first_open(view));
        assert_eq!(
            [count(&mut game, "Enemies bar the way."), count(&mut game, "Treasure")],
            [tooltip, legend].map(usize::from)
        );
    }
}

#[test]
fn open_rooms_pulse_unless_animation_is_off() {
    let (mut game, view) = Game::with_view();
    for animate in [true, false] {
        game.insert(view, Theme { animate, ..default() });
        let parts = game.all::<With<Mesh2d>>();
        let places = |game: &Game| parts.iter().map(|&part| *game.get(part)).collect();
        let before: Vec<GlobalTransform> = places(&game);
        game.frames(5);
        assert_eq!(places(&game) != before, animate);
    }
}

#[test]
fn hovering_lights_the_ways_to_a_room_and_a_legend_entry_lights_its_rooms() {
    let (mut game, view) = Game::with_view();
    game.edit(view, |theme: &mut Theme| theme.colors.highlight = LinearRgba::GREEN.into());
    let lit_when_at = |game: &mut Game, at| {
        game.point(at);
        painting(game)
            .iter()
            .flat_map(|mesh| &mesh.2)
            .filter(|&&color| color == [0.0, 1.0, 0.0, 1.0])
            .count()
    };
    let rooms = [1, 4]
        .map(|row| game.on_screen(view, game.get::<Run>(view).map().row(row).next().unwrap()));
    let [nowhere, near, far, legend] =
        [Vec2::ONE, rooms[0], rooms[1], ELITE_IN_LEGEND].map(|at| lit_when_at(&mut game, at));
    assert!(nowhere < near && near < far && nowhere < legend, "{nowhere} {near} {far} {legend}");
}

#[test]
fn fog_gives_nothing_away() {
    for fog in [Fog::Kinds(2), Fog::Rooms(2)] {
        let (mut game, view) = Game::with_view();
        game.insert(view, Theme { fog, ..still() });
        game.edit(view, step);
        let [clear, fogged] =
            [2, 3].map(|row| game.get::<Run>(view).map().row(row).next().unwrap());
        let sight = |cell| *game.get::<RoomSight>(game.get::<ShownMap>(view).entity(cell).unwrap());
        assert!(sight(clear) == RoomSight::Clear && sight(fogged) != RoomSight::Clear);

        for at in [game.on_screen(view, fogged), ELITE_IN_LEGEND] {
            game.point(at);
            let [one, other] = ["elite", "shop"].map(|kind| {
                game.edit(view, |run: &mut Run| run.set_kind(fogged, kind));
                game.frames(2);
                (painting(&mut game), game.texts())
            });
            assert!(one == other, "{fog:?} shows the room's kind");
            assert_eq!(
                count(&mut game, "Unknown") == 1,
                fog == Fog::Kinds(2) && at != ELITE_IN_LEGEND
            );
        }
    }
}

#[test]
fn a_kind_with_no_art_shows_its_glyph_and_name() {
    let mut game = Game::new();
    let map = MapBuilder::new(1, 1)
        .kind("wishing_well", '%')
        .room((0, 0), "wishing_well")
        .build()
        .unwrap();
    game.spawn((Run::from_map(map), RunMapView::default()));
    assert_eq!([count(&mut game, "%"), count(&mut game, "Wishing well")], [2, 1]);
}

#[test]
fn a_room_overrides_its_tags_which_override_its_kind() {
    let (mut game, view) = Game::with_view();
    let image = game.world_mut().resource_mut::<Assets<Image>>().add(Image::default());
    let room = game.open_rooms(view)[0];
    let style = |label: &str| KindStyle { label: Some(label.into()), ..default() };
    game.edit(view, |theme: &mut Theme| {
        theme.legend = false;
        theme.kinds.insert(
            "Fight".into(),
            KindStyle { description: Some("Rats.".into()), ..style("Brawl") },
        );
        theme.tags.insert(
            "boss key".into(),
            KindStyle { image: Some(Picture::Handle(image.clone())), ..style("Warden") },
        );
    });
    let tooltip = |game: &mut Game| {
        game.point(game.on_screen(view, room));
        let mut texts = game.texts();
        texts.sort();
        (texts.join(" "), painting(game).iter().any(|mesh| mesh.0 == image.id()))
    };
    assert_eq!(tooltip(&mut game), ("Brawl Rats.".into(), false));
    game.edit(view, |run: &mut Run| run.tag(room, "boss key"));
    assert_eq!(tooltip(&mut game), ("Rats. Warden".into(), true));
    game.edit(view, |theme: &mut Theme| theme.rooms.insert(RoomId::new(0, room), style("Yorick")));
    assert_eq!(tooltip(&mut game), ("Rats. Yorick".into(), true));
}

#[test]
fn with_drawing_off_nothing_is_drawn_and_picking_works() {
    let (mut game, view) = Game::with_view();
    game.insert(view, RunMapView { draws: false, ..default() });
    assert_eq!(game.all::<Or<(With<Mesh2d>, With<Text2d>)>>(), []);
    game.click(game.first_open(view));
    assert_eq!(game.log(), ["entered 0"]);
}

#[test]
fn arbitrary_themes_draw_a_bounded_picture_or_are_refused() {
    const SIZES: &[&str] = &["1", "1.5", "30", "96", "499", "500"];
    let fields: [(&str, &[&str]); 11] = [
        ("column_spacing", SIZES),
        ("row_spacing", SIZES),
        ("room_size", SIZES),
        ("font_size", &["1", "16", "500", "NaN", "0"]),
        ("travel", &["Up", "Down", "Left", "Right"]),
        ("fog", &["Clear", "Kinds(0)", "Rooms(0)", "Rooms(4294967295)"]),
        (
            "edges",
            &["(width: 1)", "(width: 500, pattern: Dashed)", "(pattern: Solid, curved: false)"],
        ),
        (
            "colors",
            &[
                "(faded: 0)",
                "(faded: 1, paper: \"#00000000\")",
                "(ink: \"#0000\")",
                "(ink: \"red\")",
            ],
        ),
        ("paper", &["true", "false"]),
        ("backdrop", &["None", "Icon(Skull)", "Cell(path: \"\", grid: (0, 0), index: 4294967295)"]),
        ("kinds", &["{}", "{\"\": ()}", "{\"fight\": (label: \"\", image: Icon(Medallion))}"]),
    ];
    let (mut game, view) = Game::with_view();
    let (mut rng, mut accepted) = (Seed(1).rng(), 0);
    for _ in 0..150 {
        let chosen = fields.map(|(name, values)| format!("{name}: {}", rng.pick(values).unwrap()));
        let text = format!("({})", chosen.join(", "));
        let Ok(theme) = runmap::from_ron::<Theme>(&text) else { continue };
        assert_eq!(runmap::from_ron(runmap::to_ron(&theme).unwrap()).as_ref(), Ok(&theme));
        game.insert(view, theme);
        game.point(Vec2::new(640.0, 360.0));
        let vertices = vertices(&mut game);
        assert!(vertices.len() < 1_000_000 && vertices.iter().all(|at| at.is_finite()), "{text}");
        accepted += 1;
    }
    assert!((30..150).contains(&accepted));
}

#[test]
fn a_theme_at_its_extremes_draws_a_bounded_picture() {
    let sizes: [fn(&mut Theme) -> &mut f32; 6] = [
        |theme| &mut theme.column_spacing,
        |theme| &mut theme.row_spacing,
        |theme| &mut theme.room_size,
        |theme| &mut theme.font_size,
        |theme| &mut theme.edges.width,
        |theme| &mut theme.colors.faded,
    ];
    let (mut game, view) = Game::with_view();
    for (number, size) in sizes.into_iter().enumerate() {
        for extreme in [0.0, -1.0, 1.0, 500.0, 501.0, 1e30, f32::INFINITY, f32::NAN] {
            let mut theme = still();
            *size(&mut theme) = extreme;
            game.insert(view, theme);
            game.point(Vec2::new(640.0, 360.0));
            let vertices = vertices(&mut game);
            let is_sound = vertices.len() < 1_000_000 && vertices.iter().all(|at| at.is_finite());
            assert!(is_sound, "size {number} at {extreme}");
        }
    }
}

#[test]
fn a_new_label_is_laid_out_in_the_frame_that_spawns_it() {
    let (mut game, view) = Game::with_view();
    for size in 10..30 {
        game.edit(view, |theme: &mut Theme| theme.font_size = size as f32 / 2.0 + 5.0);
        let labels = game.all::<With<Text2d>>();
        let is_laid_out = |&label| !game.get::<bevy::text::TextLayoutInfo>(label).glyphs.is_empty();
        assert!(!labels.is_empty() && labels.iter().all(is_laid_out));
    }
}
