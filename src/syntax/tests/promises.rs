//! The promises of reading and writing, held over generated packs.

use fastrand::Rng;

use super::generate::{self, Generated, STYLES};
use super::invariants::{self, Reading, edited, pack, readings};
use crate::board::{Direction, Symmetry};
use crate::syntax::{Edit, Form, Referee, WriteError, Writer, confirmed};

fn for_packs(
    seed: u64,
    rounds: usize,
    mut check: impl FnMut(Generated, &generate::Style, &mut Rng),
) {
    let rng = &mut Rng::with_seed(seed);
    for style in STYLES.iter().cycle().take(rounds * STYLES.len()) {
        check(generate::pack(style, rng), style, rng);
    }
}

#[test]
fn no_title_is_lost_shifted_or_taken_for_a_row() {
    for_packs(1, 60, |Generated { text, levels, .. }, _, _| {
        let pack = pack(&text);
        assert_eq!(readings(&pack), levels, "{text}");
        let is_unclear = |index| pack.level(index).0.title.is_some_and(|title| title.is_unclear);
        assert!(!(0..levels.len()).any(is_unclear), "{text}");
    });
}

#[test]
fn a_confirmed_draft_is_the_edit_that_reading_back_everything_gives() {
    for_packs(9, 10, |Generated { text, .. }, _, rng| {
        let pack = pack(&text);
        let index = rng.usize(..5);
        let level = pack.level(index).0;
        let writer = Writer::new(&pack, index, &level);
        let edits =
            |writer: Writer| [writer.turn(Symmetry::ROTATE_CLOCKWISE), writer.record_pushes(3)];
        let drafts =
            edits(writer.drafting()).map(|draft| confirmed(&pack, index, draft.ok()?).ok());
        assert_eq!(drafts, edits(writer).map(Result::ok), "level {index} of\n{text}");
    });
}

#[test]
fn a_draft_that_changes_how_a_far_level_reads_is_not_confirmed() {
    let pack = pack("SBT\n\nSB.T\n\nSB..T\n\nLevel: four\n\nSB...T\n\nSB....T\n");
    // With fields that stand apart below their board, `Level:` is no longer a title.
    let fields = Edit { span: 4..4, text: "\nAuthor: Zoë\nMood: calm\n".to_owned() };
    assert!(matches!(confirmed(&pack, 0, vec![fields]), Err(WriteError::Misread(3 | 4))));
}

/// A wrong or an extra character anywhere in the text of the middle board, its punctuation and line
/// ends included, or a missing one that is no tile.
#[test]
fn a_slip_is_local_and_never_silent() {
    for_packs(2, 400, |Generated { mut text, levels, boards }, _, rng| {
        let at = rng.usize(boards[2].clone());
        let typed = rng
            .choice(["a", "x", ",", ":", "'", "\"", "[", "]", "(", "<", "\\", "=", "é", "。", ""])
            .unwrap();
        let is_punctuation = text[at..].starts_with(['[', ']', '"', '\'', ',', '<', '>', '/', 'L']);
        let is_replaced = if typed.is_empty() { is_punctuation } else { rng.bool() };
        text.replace_range(at..at + usize::from(is_replaced), typed);
        let found = readings(&pack(&text));
        let is_local = found.len() >= 5
            && found[..2] == levels[..2]
            && found[found.len() - 2..] == levels[3..];
        let middle = found.get(2..found.len().saturating_sub(2)).unwrap_or_default();
        let is_whole = matches!(middle, [only] if only.puzzle == levels[2].puzzle);
        let is_refused = middle.iter().all(|level| level.puzzle.is_none());
        assert!(is_local, "another level changed in\n{text}");
        assert!(is_whole || is_refused, "a part of a board has a verdict in\n{text}");
    });
}

#[test]
fn words_stuck_to_an_outer_row_give_no_verdict_for_the_rest() {
    let rng = &mut Rng::with_seed(3);
    for _ in 0..2000 {
        let board = generate::random_board(rng, 3);
        let rows = if rng.bool() { super::rows(&board) } else { generate::xsb(&board) };
        let (before, after) = rng
            .choice([
                ("[code]", "[/code]"),
                ("map = \"\"\"", "\"\"\""),
                ("", "Pushes: 9"),
                ("let map = `", "`;"),
            ])
            .unwrap();
        let text = format!("{before}{}{after}\n", rows.join("\n"));
        for level in readings(&pack(&text)) {
            assert!(
                level.puzzle.is_none_or(|puzzle| puzzle == invariants::puzzle(&board)),
                "{text}"
            );
        }
    }
}

#[test]
fn an_ordinary_pack_is_never_refused_and_keeps_its_notes() {
    for_packs(4, 6, |Generated { text, .. }, _, _| {
        assert_eq!(invariants::hold(&text), 0, "{text}");
        let forms = [Form::Json, Form::Xsb, Form::Slc, Form::Soko];
        let converted = forms.into_iter().fold(text.clone(), |text, form| {
            let (converted, refused) = invariants::converted(&pack(&text), form);
            assert_eq!(refused, []);
            converted.unwrap()
        });
        for word in ["The pack", "Zoë", "calm", "4/2"] {
            assert_eq!(
                converted.matches(word).count(),
                text.matches(word).count(),
                "{text}\n{converted}"
            );
        }
    });
}

#[test]
fn turning_and_recording_change_one_level_and_lose_nothing() {
    for_packs(5, 15, |Generated { text, mut levels, .. }, style, rng| {
        let before = pack(&text);
        let index = rng.usize(..5);
        let (level, _) = before.level(index);
        let writer = Writer::new(&before, index, &level);
        if style.has_records {
            let recorded = edited(&before, &writer.record_pushes(8).unwrap());
            assert_eq!(
                readings(&pack(&recorded))[index],
                Reading { pushes: Some(8), ..levels[index].clone() }
            );
        }
        let turn = rng.choice(Symmetry::all().collect::<Vec<_>>()).unwrap();
        let turned =
            edited(&before, &writer.turn(turn).unwrap_or_else(|cause| panic!("{cause}: {text}")));
        levels[index].puzzle = Some(invariants::puzzle(&turn.board(level.board.as_ref().unwrap())));
        let board = level.board.as_ref().unwrap();
        if style.has_records && Referee::new(board).score_of_solution("lUrD").is_some() {
            levels[index].games =
                vec![Direction::ALL.map(|step| turn.direction(step) as usize).into()];
        }
        assert_eq!(readings(&pack(&turned)), levels, "{turned}");
        assert_eq!(turned.matches("Zoë").count(), 5);
    });
}
