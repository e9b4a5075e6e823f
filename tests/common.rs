//! What the tests of the command line and of the server both need.

/// A level whose optimum no search proves soon: sixty boxes to gather among pillars.
pub fn hard_level(seed: u64) -> String {
    let rng = &mut fastrand::Rng::with_seed(seed);
    let mut rows = vec![vec!['.'; 31]; 31];
    let places = (2..29).step_by(2).flat_map(|row| (10..29).step_by(2).map(move |c| (row, c)));
    let mut places: Vec<_> = places.collect();
    rng.shuffle(&mut places);
    for (number, (row, column)) in places.into_iter().enumerate() {
        rows[row][column] = if number < 60 { 'B' } else { '#' };
    }
    rows[..10].iter_mut().for_each(|row| row[..6].fill('T'));
    rows[30][0] = 'S';
    rows.into_iter().flat_map(|row| row.into_iter().chain(['\n'])).collect()
}

/// A `soko.toml` for a game with tiles of its own, which lacks a box on a target.
pub const GAME: &str = "include = ['maps/*.txt']\nallow = ['open-wall']\n\n[[tiles]]\nfiles = ['maps/*.txt']\n\
                        wall = 'W'\nfloor = ' '\nplayer = 'm'\nbox = 'c'\ntarget = 'x'\n";
/// Two pushes, in that game's tiles.
pub const MAP: &str = "WWWWWW\nWmc xW\nWWWWWW\n";
/// One push, with a gap in its wall.
pub const OPEN: &str = "##-##\n#@$.#\n#####\n";
