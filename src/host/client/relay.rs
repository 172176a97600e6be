//! Writing to a pipe without ever waiting, on a system whose pipes have no such mode.

use std::io::{self, Write};
use std::thread;

use crossbeam_channel::{Sender, TrySendError, bounded};

/// The writes that may be on their way.
const MOST_WAITING: usize = 16;

/// Hands each write to a thread that waits in its place. Once it is dropped, that thread writes what
/// is left and closes the pipe.
pub(super) struct Relay(Sender<Vec<u8>>);

impl Relay {
    pub fn new(mut pipe: impl Write + Send + 'static) -> io::Result<Self> {
        let (sender, writes) = bounded::<Vec<u8>>(MOST_WAITING);
        thread::Builder::new()
            .spawn(move || writes.iter().try_for_each(|it| pipe.write_all(&it)))?;
        Ok(Self(sender))
    }
}

impl Write for Relay {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self.0.try_send(bytes.to_vec()) {
            Ok(()) => Ok(bytes.len()),
            Err(TrySendError::Full(_)) => Err(io::ErrorKind::WouldBlock.into()),
            Err(TrySendError::Disconnected(_)) => Err(io::ErrorKind::BrokenPipe.into()),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use super::*;

    /// Each is more than a pipe holds.
    const BLOCK_BYTES: usize = 2 << 20;

    #[test]
    fn a_pipe_that_nobody_reads_refuses_more_and_loses_nothing_that_it_took() {
        let (mut reader, writer) = io::pipe().unwrap();
        let mut relay = Relay::new(writer).unwrap();
        let mut taken = Vec::<u8>::new();
        for number in 0.. {
            let block = vec![number; BLOCK_BYTES];
            match relay.write(&block) {
                Ok(length) => taken.extend(&block[..length]),
                Err(cause) => {
                    assert_eq!(cause.kind(), io::ErrorKind::WouldBlock);
                    break;
                }
            }
        }
        assert!((MOST_WAITING..=MOST_WAITING + 1).contains(&(taken.len() / BLOCK_BYTES)));
        drop(relay);
        let mut read = Vec::new();
        reader.read_to_end(&mut read).unwrap();
        assert!(read == taken);
    }

    #[test]
    fn a_reader_that_has_gone_breaks_the_pipe() {
        let mut relay = Relay::new(io::pipe().unwrap().1).unwrap();
        let errors = std::iter::repeat_with(|| relay.write(b"isready\n").err()).flatten();
        let last = errors.map(|cause| cause.kind()).find(|&kind| kind != io::ErrorKind::WouldBlock);
        assert_eq!(last, Some(io::ErrorKind::BrokenPipe));
    }
}
