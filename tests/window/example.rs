//! One example, running on a display of its own.

use std::{
    fs::{self, File},
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};

use tempfile::TempDir;

pub type Point = (i32, i32);

/// Longer than a few frames of software rendering.
const BEAT: Duration = Duration::from_millis(350);
const PATIENCE: Duration = Duration::from_secs(90);
const OPEN_ROOMS: &str = "has open rooms at";

pub struct Example {
    name: String,
    game: Option<Process>,
    display: String,
    _server: Process,
    /// Holds the log, the saves and a copy of the assets.
    folder: TempDir,
}

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

impl Example {
    /// Starts an example, with any arguments after its name, and waits until it shows a map.
    pub fn start(name: &str) -> Self {
        let mut example = Self::launch(name);
        example.wait_for(OPEN_ROOMS);
        example
    }

    pub fn launch(name: &str) -> Self {
        let mut server = Command::new("Xvfb");
        server
            .args(["-displayfd", "1", "-noreset", "-screen", "0", "1280x720x24"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut server = Process(server.spawn().expect("Xvfb is installed"));
        let number =
            BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();

        let folder = tempfile::tempdir().unwrap();
        let assets = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets");
        assert!(
            Command::new("cp").arg("-r").arg(assets).arg(folder.path()).status().unwrap().success()
        );
        let mut example = Self {
            name: name.into(),
            game: None,
            display: format!(":{number}"),
            _server: server,
            folder,
        };
        example.restart();
        example
    }

    pub fn restart(&mut self) {
        self.game = None;
        let examples =
            std::env::current_exe().unwrap().ancestors().nth(2).unwrap().join("examples");
        let mut words = self.name.split(' ');
        let mut game = Command::new(examples.join(words.next().unwrap()));
        game.args(words);
        game.env("DISPLAY", &self.display)
            .env("BEVY_ASSET_ROOT", self.folder())
            .env("TMPDIR", self.folder());
        game.env("RUST_LOG", "info,wgpu=error,bevy_runmap=debug")
            .env("NO_COLOR", "1")
            .env_remove("WAYLAND_DISPLAY");
        self.game = Some(Process(
            game.stderr(File::create(self.log_file()).unwrap())
                .spawn()
                .expect("the examples are built"),
        ));
        self.wait_for("Creating new window");
        self.xdotool(
            "search --sync --onlyvisible --name .+ windowmove 0 0 windowfocus mousemove 1279 719",
        );
        self.wait_until("the first picture", |game| {
            game.screen("1280x720+0+0", "standard_deviation") > 0.02
        });
        sleep(3 * BEAT);
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    fn log_file(&self) -> PathBuf {
        self.folder().join("log")
    }

    fn log(&self) -> String {
        fs::read_to_string(self.log_file()).unwrap()
    }

    pub fn count(&self, text: &str) -> usize {
        self.log().matches(text).count()
    }

    #[track_caller]
    pub fn wait_until(&mut self, what: &str, has_happened: impl Fn(&mut Self) -> bool) {
        let start = Instant::now();
        while !has_happened(self) {
            let is_running =
                self.game.as_mut().is_some_and(|game| game.0.try_wait().unwrap().is_none());
            assert!(
                is_running && start.elapsed() < PATIENCE,
                "{} never showed {what}:\n{}",
                self.name,
                self.log()
            );
            sleep(BEAT / 4);
        }
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) {
        self.wait_until(text, |game| game.count(text) > 0);
    }

    /// Where the open rooms last came to rest, in whichever view moved last.
    pub fn open_rooms(&mut self) -> Vec<Point> {
        self.wait_for(OPEN_ROOMS);
        self.open_rooms_so_far()
    }

    pub fn open_rooms_so_far(&self) -> Vec<Point> {
        let log = self.log();
        let places =
            log.rsplit(OPEN_ROOMS).next().and_then(|rest| rest.lines().next()).unwrap_or_default();
        let parse = |(x, y): (&str, &str)| (x.parse().unwrap(), y.parse().unwrap());
        places.split(' ').filter_map(|place| place.split_once(',')).map(parse).collect()
    }

    /// Clicks an open room, and waits for `text` to be logged and the map to come to rest.
    #[track_caller]
    pub fn take_room(&mut self, index: usize, text: &str) {
        let (room, before) = (self.open_rooms()[index], self.count(text));
        self.click(room);
        self.wait_until(text, |game| game.count(text) > before);
        self.wait_until("the map at rest", |game| {
            game.log().rsplit(text).next().unwrap().contains(OPEN_ROOMS)
        });
    }

    pub fn point(&self, (x, y): Point) {
        self.xdotool(&format!("mousemove {x} {y}"));
    }

    pub fn press(&self, at: Point) {
        self.point(at);
        self.xdotool("mousedown 1");
    }

    pub fn release(&self) {
        self.xdotool("mouseup 1");
    }

    pub fn click(&self, at: Point) {
        self.press(at);
        self.release();
    }

    /// Button 3 is the right one. 4 turns the wheel up, and 5 down.
    pub fn button(&self, button: u8) {
        self.xdotool(&format!("mousedown {button}"));
        self.xdotool(&format!("mouseup {button}"));
    }

    pub fn keys(&self, keys: &str) {
        for key in keys.split(' ') {
            self.xdotool(&format!("keydown {key}"));
            self.xdotool(&format!("keyup {key}"));
        }
    }

    pub fn type_quickly(&self, keys: &[&str]) {
        self.xdotool(&format!("key --delay 40 {}", keys.join(" ")));
    }

    /// How light the screen is at a point, from 0 to 1.
    pub fn lightness(&self, (x, y): Point) -> f32 {
        self.screen(&format!("3x3+{}+{}", x - 1, y - 1), "mean")
    }

    fn screen(&self, area: &str, statistic: &str) -> f32 {
        let figure = self
            .run("import", &format!("-window root -crop {area} -format %[fx:{statistic}] info:"));
        figure.trim().parse().unwrap()
    }

    fn xdotool(&self, args: &str) {
        self.run("xdotool", args);
        sleep(BEAT);
    }

    fn run(&self, program: &str, args: &str) -> String {
        let output = Command::new(program)
            .args(args.split(' '))
            .env("DISPLAY", &self.display)
            .output()
            .unwrap();
        assert!(
            output.status.success(),
            "{program} {args}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8(output.stdout).unwrap()
    }
}
