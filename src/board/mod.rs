//! `chaturaji board`: a page to play and analyse on, served on this computer.
//!
//! ```text
//! page ◀─▶ http ══▶ host ══▶ worker ─▶ client ─▶ any engine
//!            ▲════ view ═╯ ╰─▶ shelf
//! ```

mod action;
mod advice;
mod assets;
mod bulletin;
mod crew;
mod guard;
mod host;
mod http;
mod keeper;
mod roster;
mod seating;
mod session;
mod sheet;
mod shelf;
mod stored;
mod study;
mod table;
mod traffic;
mod view;
mod worker;

use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::process::ExitCode;
use std::thread;

use axum::serve::ListenerExt;

use crate::client::EngineArgs;
use host::Host;
use keeper::Keeper;
use roster::{Roster, RosterError};
use session::Session;
use shelf::Shelf;
use traffic::Traffic;

/// The same at every start, so that a page that was left open finds the program again.
const USUAL_PORT: u16 = 8054;

#[derive(clap::Args)]
#[command(after_help = "Games are kept in your data directory, or in $CHATURAJI_DATA.\n\n\
    Example:\n  chaturaji board --engine cmd=./my-engine name=Mine option.Hash=64")]
pub struct Args {
    /// The port to listen on; 0 takes a free one [default: 8054, or a free one if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Print the address, and do not open a browser
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    engines: EngineArgs,
}

#[derive(Debug, thiserror::Error)]
enum BoardError {
    #[error(transparent)]
    Roster(#[from] RosterError),
    #[error("cannot listen on port {0}: {1}")]
    Listen(u16, io::Error),
    #[error("cannot start the server: {0}")]
    Start(#[from] io::Error),
    #[error("the server has stopped")]
    Stopped,
}

/// Runs until the program is ended. That may be at any moment: the game is always saved, and the
/// client sees to it that no engine stays behind.
pub fn run(args: &Args) -> ExitCode {
    let Err(error) = serve(args);
    writeln!(io::stderr(), "error: {error}").ok();
    match error {
        BoardError::Roster(RosterError::Spec(_) | RosterError::Twice(_)) => ExitCode::from(2),
        _ => ExitCode::FAILURE,
    }
}

fn listen(port: Option<u16>) -> Result<TcpListener, BoardError> {
    let bind = |port| {
        TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|it| BoardError::Listen(port, it))
    };
    port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind)
}

fn serve(args: &Args) -> Result<std::convert::Infallible, BoardError> {
    let roster = Roster::new(&args.engines.0)?;
    let listener = listen(args.port)?;
    let address = format!("http://{}/", listener.local_addr()?);
    let (shelf, traffic) = (Shelf::of_user(), Traffic::default());
    let (keeper, table) = Keeper::start(shelf.clone());
    let host = Host::new(Session::new(roster, keeper, table), traffic.clone());
    let (requests, inbox) = crossbeam_channel::unbounded();
    spawn_server(listener, http::Links { requests, published: host.subscribe(), traffic, shelf })?;
    // Whoever started the board may have stopped reading, and the board is still of use.
    writeln!(io::stdout(), "{address}").ok();
    if !args.no_open
        && let Err(error) = open::that_detached(&address)
    {
        writeln!(io::stderr(), "No browser could be opened ({error}); go to that address.").ok();
    }
    host.run(&inbox);
    Err(BoardError::Stopped)
}

fn spawn_server(listener: TcpListener, links: http::Links) -> io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    listener.set_nonblocking(true)?;
    let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
    let listener = listener.tap_io(|connection| drop(connection.set_nodelay(true)));
    let serving = async move { axum::serve(listener, http::router(links)).await };
    thread::Builder::new().spawn(move || runtime.block_on(serving)).map(drop)
}
