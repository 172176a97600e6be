//! The kinds of file that people give in the place of games or positions, and what to do with each.

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Foreign {
    #[error(
        "this is JSON; if it is a game of chess.com, give the text of its field pgn4, which `jq -r .pgn4` prints"
    )]
    Json,
    #[error(
        "this is the address of a page, which is not fetched; open the game there, and copy its PGN4"
    )]
    Address,
    #[error("this is a web page; if it shows a game, open it and copy the game's PGN4")]
    Page,
    #[error(
        "this is a file of `chaturaji selfplay`, which only `chaturaji train --data` reads; `chaturaji match --pgnout` writes records"
    )]
    Selfplay,
    #[error("this is a net or a checkpoint of `chaturaji train`, and holds no game or position")]
    Net,
    #[error(
        "this is a zip archive, or a document such as .xlsx or .docx; unpack it, or save it as plain text or CSV"
    )]
    Archive,
    #[error(
        "this is a position or a list of them, and no game; give it to `chaturaji analyse`, or put the start of a game in a tag, as in [FEN \"…\"]"
    )]
    Positions,
    #[error(
        "this is a game, and no list of positions; give it to `chaturaji review`, or take its last position with `chaturaji convert --to fen`"
    )]
    Games,
}

impl Foreign {
    /// The kind of a file that is no text.
    pub(super) fn binary(head: &str) -> Option<Self> {
        let signs = [
            ("CHATGAME", Self::Selfplay),
            ("CHATRNET", Self::Net),
            ("CHATRUN", Self::Net),
            ("PK\u{3}\u{4}", Self::Archive),
        ];
        signs.into_iter().find(|(sign, _)| head.starts_with(sign)).map(|(_, kind)| kind)
    }

    /// The kind of a file that holds neither games nor positions.
    pub(super) fn unreadable(head: &str) -> Option<Self> {
        let text = head.trim_start().to_ascii_lowercase();
        let is_page = text.starts_with("<!doctype html") || text.starts_with("<html");
        Self::binary(head)
            .or(is_json(&text).then_some(Self::Json))
            .or(is_page.then_some(Self::Page))
    }
}

/// Whether a text starts as an object does, or an array of them.
fn is_json(text: &str) -> bool {
    let key = || {
        let object = text.strip_prefix('[').unwrap_or(text).trim_start().strip_prefix('{')?;
        object.trim_start().strip_prefix('"')?.split_once('"')
    };
    key().is_some_and(|(_, rest)| rest.trim_start().starts_with(':'))
}
