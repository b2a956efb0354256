//! What `-o` does with links, streams, folders and signals.
#![cfg(unix)]
#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

use std::{
    fs::{self, Permissions},
    os::unix::fs::{PermissionsExt, symlink},
    path::PathBuf,
    process::Command,
};

use runmap::MapPreset;
use tempfile::TempDir;

const RUNMAP: &str = env!("CARGO_BIN_EXE_runmap");

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn mode(&self, name: &str) -> u32 {
        fs::metadata(self.path(name)).unwrap().permissions().mode() & 0o777
    }

    fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.0).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// The exit code and the standard error of a script, in which `runmap` is the command.
    fn shell(&self, script: &str) -> (i32, String) {
        let script = format!("umask 022; runmap() {{ \"$RUNMAP\" \"$@\"; }}; {script}");
        let mut shell = Command::new("sh");
        shell.args(["-c", &script]).env("RUNMAP", RUNMAP).current_dir(&self.0);
        let output = shell.output().unwrap();
        (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap())
    }

    fn succeed(&self, script: &str) {
        let (code, err) = self.shell(script);
        assert_eq!(code, 0, "{script}: {err}");
    }
}

fn map() -> String {
    MapPreset::Default.config().generate(1).unwrap().to_string()
}

#[test]
fn links_stay_and_the_file_behind_them_is_made_or_replaced() {
    let folder = Folder::new();
    fs::create_dir(folder.path("maps")).unwrap();
    symlink("maps/latest", folder.path("link")).unwrap();
    symlink("real", folder.path("maps/latest")).unwrap();
    folder.succeed("runmap map --seed 2 -o link");
    assert_eq!(folder.mode("maps/real"), 0o644);

    fs::set_permissions(folder.path("maps/real"), Permissions::from_mode(0o660)).unwrap();
    folder.succeed("runmap map --seed 1 -o link");
    assert_eq!((folder.read("maps/real"), folder.mode("maps/real")), (map(), 0o660));
    assert!(folder.path("link").is_symlink() && folder.path("maps/latest").is_symlink());
}

#[test]
fn what_cannot_be_a_file_is_refused_and_nothing_changes() {
    let folder = Folder::new();
    folder.succeed("mkdir there; echo old > file; echo old > locked; chmod 444 locked");
    folder.succeed("ln -s new/ to-folder; ln -s loop loop; ln -s no/such lost");
    let before = folder.names();
    let folders = ["new/", "new/.", "new/..", "there", "there/", "file/", ".", "to-folder"];
    let others = [("loop", "a loop"), ("lost", "No such file"), ("locked", "read-only")];
    for (name, cause) in folders.map(|name| (name, "names a folder")).into_iter().chain(others) {
        let (code, err) = folder.shell(&format!("runmap map --seed 1 -o {name}"));
        assert!(code == 1 && err.contains(&format!("cannot write {name}: ")), "{name}: {err}");
        assert!(err.contains(cause), "{name}: {err}");
    }
    assert_eq!(folder.names(), before);
    assert_eq!([folder.read("file"), folder.read("locked")], ["old\n"; 2]);
    assert!(folder.path("loop").is_symlink() && folder.path("lost").is_symlink());
}

#[test]
fn a_file_that_the_shell_opened_is_added_to() {
    let folder = Folder::new();
    symlink("/dev/stdout", folder.path("link")).unwrap();
    for output in ["/dev/stdout >>", "/dev/stderr 2>>", "/dev/fd/1 >>", "/dev/fd/3 3>>", "link >>"]
    {
        folder.succeed(&format!("echo old > log; runmap map --seed 1 -o {output} log"));
        assert_eq!(folder.read("log"), format!("old\n{}", map()), "{output}");
    }
    folder.succeed("{ echo first; runmap map --seed 1 -o /dev/stdout; echo last; } > log");
    assert_eq!(folder.read("log"), format!("first\n{}last\n", map()));
}

#[test]
fn a_tiled_map_in_a_stream_gets_no_tileset_beside_it() {
    let folder = Folder::new();
    symlink("/dev/stdout", folder.path("link.tmx")).unwrap();
    folder.succeed("runmap level bsp --seed 1 -o link.tmx >> log");
    assert!(folder.read("log").contains("<image source=\"tileset.png\""));
    assert_eq!(folder.names(), ["link.tmx", "log"]);
}

#[test]
fn a_closed_pipe_behind_a_path_ends_the_command_quietly() {
    let folder = Folder::new();
    let endless = "runmap map --seed 0 --count 1000000000 -o /dev/stdout";
    let (_, err) = folder.shell(&format!("{{ {endless}; echo $? > code; }} | head -n 1"));
    assert_eq!([folder.read("code"), err], ["0\n", ""]);
}

#[test]
fn a_write_that_fails_midway_leaves_the_old_file_alone() {
    let folder = Folder::new();
    let (code, err) = folder
        .shell("echo old > out; trap '' XFSZ; ulimit -f 8; runmap map --seed 1 --count 99 -o out");
    assert!(code == 1 && err.contains("cannot write out"), "{err}");
    assert_eq!((folder.names(), folder.read("out")), (vec!["out".into()], "old\n".into()));
}

/// Linux alone says how much a process has written.
#[cfg(target_os = "linux")]
#[test]
fn a_signal_leaves_the_old_file_alone() {
    use std::{os::unix::process::ExitStatusExt, path::Path, thread, time::Duration};

    // Not Ctrl-C's own signal, which a test that runs in the background inherits as ignored.
    for signal in [15, 9] {
        let folder = Folder::new();
        fs::write(folder.path("out"), "old").unwrap();
        let mut child = Command::new(RUNMAP)
            .args("map --seed 0 --count 1000000000 -o out".split(' '))
            .current_dir(&folder.0)
            .spawn()
            .unwrap();
        let open_files = PathBuf::from(format!("/proc/{}/fd", child.id()));
        let is_draft = |file: &Path| {
            fs::read_link(file).is_ok_and(|name| name.starts_with(&folder.0))
                && fs::metadata(file).is_ok_and(|draft| draft.is_file() && draft.len() > 0)
        };
        let has_begun = (0..3000).any(|_| {
            thread::sleep(Duration::from_millis(10));
            fs::read_dir(&open_files).unwrap().flatten().any(|file| is_draft(&file.path()))
        });
        folder.succeed(&format!("kill -{signal} {}", child.id()));
        assert_eq!((child.wait().unwrap().signal(), has_begun), (Some(signal), true));
        assert_eq!((folder.names(), folder.read("out")), (vec!["out".into()], "old".into()));
    }
}

#[test]
fn a_tiled_map_of_any_name_finds_its_tileset() {
    for (name, source) in [("act:1.tmx", "./act:1.tileset.png"), ("a\tb.tmx", "a_b.tileset.png")] {
        let folder = Folder::new();
        folder.succeed(&format!("runmap level bsp --seed 1 -o '{name}'"));
        assert!(folder.read(name).contains(&format!("<image source=\"{source}\"")));
        assert!(folder.path(source).is_file());
    }
}
