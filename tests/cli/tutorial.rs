//! The tutorial, run as it is written.

use std::fs;

use super::Folder;

/// Each board is saved as the reader would save it, and each command must print what the page shows.
#[test]
fn its_boards_and_commands_do_what_it_says() {
    let (folder, mut commands) = (Folder::with(&[("first.soko", "")]), 0);
    for block in include_str!("../../docs/tutorial.md").split("```").skip(1).step_by(2) {
        let (language, content) = block.split_once('\n').unwrap();
        if language == "text" {
            fs::write(folder.path("first.soko"), content).unwrap();
            assert!(folder.run("solve first.soko").stdout.contains(": 3 pushes"), "{content}");
        } else if let Some(session) = content.strip_prefix("$ soko ") {
            let (arguments, shown) = session.split_once('\n').unwrap();
            assert_eq!(folder.run(arguments).transcript(), format!("{shown}[exit status 0]"));
            commands += 1;
        } else if let Some((_, arguments)) = content.split_once("- run: soko ") {
            assert_eq!(folder.run(arguments.trim_end()).transcript(), "[exit status 0]");
            commands += 1;
        }
    }
    assert_eq!(commands, 5);
    assert!(fs::read_to_string(folder.path("first.html")).unwrap().contains("Round the pillar"));
}
