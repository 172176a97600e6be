//! `chaturaji board`: a page to play and analyse on, served on this computer.

use std::io;
use std::net::{Ipv4Addr, TcpListener};

use super::engine_args::EngineArgs;
use super::error::{Error, Misuse};
use super::terminal::{say, tell};
use crate::eval::Model;
use crate::gui::OWN_NAME;
use crate::host::board::Server;
use crate::host::client::EngineSpec;
use crate::notation::Quoted;

/// The same at every start, so that a page that was left open finds the program again.
const USUAL_PORT: u16 = 8054;

#[derive(clap::Args)]
#[command(after_help = "Games are kept in your data directory, or in $CHATURAJI_DATA.\n\n\
    Example:\n  chaturaji board --engine cmd=./my-engine name=Mine option.Hash=64")]
pub struct BoardArgs {
    /// The port to listen on; 0 takes a free one [default: 8054, or a free one if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Print the address, and do not open a browser
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    engines: EngineArgs,
}

impl BoardArgs {
    /// Runs until the program is ended. That may be at any moment: the game is always saved, and the
    /// client sees to it that no engine stays behind.
    pub fn run(&self) -> Result<(), Error> {
        let (engines, listener) = (self.engines()?, self.listen()?);
        let address = format!("http://{}/", listener.local_addr().map_err(Error::Server)?);
        let server = Server::start(listener, engines, Model::embedded()).map_err(Error::Server)?;
        // Whoever started the board may have stopped reading, and the board is still of use.
        say(&address).ok();
        if !self.no_open
            && let Err(error) = open::that_detached(&address)
        {
            tell(format_args!("No browser could be opened ({error}); go to that address."));
        }
        server.run();
        Err(Error::Server(io::Error::other("it has stopped")))
    }

    /// Ours, and those of the command line, each with its name. Nothing else is ever run.
    fn engines(&self) -> Result<Vec<(String, EngineSpec)>, Error> {
        let mut engines = vec![(OWN_NAME.to_owned(), EngineSpec::own().map_err(Error::NoOwnPath)?)];
        for words in &self.engines.0 {
            let spec = EngineSpec::parse(words).map_err(|cause| Misuse::Word("--engine", cause))?;
            let file = spec.command.file_name().unwrap_or(spec.command.as_os_str());
            let name = spec.name.clone().unwrap_or_else(|| file.to_string_lossy().into_owned());
            if engines.iter().any(|(known, _)| *known == name) {
                return Err(Misuse::SameName(Quoted::new(&name)).into());
            }
            engines.push((name, spec));
        }
        Ok(engines)
    }

    fn listen(&self) -> Result<TcpListener, Error> {
        let bind = |port| {
            TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|it| Error::Listen(port, it))
        };
        self.port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind)
    }
}
